import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath, pathToFileURL } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { createMessageConnection, StreamMessageReader, StreamMessageWriter } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";

/** The built command as an editor would run it, over a folder of files. */
async function editor(files) {
  const folder = mkdtempSync(join(tmpdir(), "house rules "));
  for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  const server = spawn(process.execPath, [
    resolve("dist/houserule.js"),
    "lsp",
    "--stdio",
    `--clientProcessId=${process.pid}`,
  ]);
  const connection = createMessageConnection(
    new StreamMessageReader(server.stdout),
    new StreamMessageWriter(server.stdin),
  );
  onTestFinished(() => {
    connection.dispose();
    server.stdin.end();
    rmSync(folder, { recursive: true });
  });
  const texts = { ...files };
  const published = {};
  const uri = (name) => (name.startsWith("file:") ? name : pathToFileURL(join(folder, name)).href);
  const document = (name) => TextDocument.create(uri(name), "", 0, texts[name]);
  const tell = (method, name, more = {}, parts = {}) =>
    connection.sendNotification(`textDocument/${method}`, { textDocument: { uri: uri(name), ...parts }, ...more });
  let version = 1;
  connection.onNotification("textDocument/publishDiagnostics", (sent) => void (published[sent.uri] = sent.diagnostics));
  connection.listen();
  await connection.sendRequest("initialize", { processId: process.pid, rootUri: null, capabilities: {} });
  return {
    uri,
    tell,
    write: (name, text) => writeFileSync(join(folder, name), text),
    open: (name) => tell("didOpen", name, {}, { languageId: "houserule", version, text: texts[name] }),
    change: (name, text) =>
      tell("didChange", name, { contentChanges: [{ text: (texts[name] = text) }] }, { version: ++version }),
    /** Asks at the end of the first `word`. */
    ask: (method, name, word = "", more = {}) => {
      const position = document(name).positionAt(texts[name].indexOf(word) + word.length);
      const range = { start: position, end: position };
      return connection.sendRequest(`textDocument/${method}`, {
        textDocument: { uri: uri(name) },
        position,
        range,
        ...more,
      });
    },
    edited: (name, edits) => TextDocument.applyEdits(document(name), edits),
    marks: (name) => published[uri(name)],
    messages: (name) =>
      expect.poll(() => published[uri(name)]?.map(({ message }) => message.split("\n")[0]), { timeout: 60_000 }),
    quit: async () => {
      await connection.sendRequest("shutdown");
      void connection.sendNotification("exit");
      return (await once(server, "exit"))[0];
    },
  };
}

// The die takes two of the protocol's columns, and the line endings are Windows'.
const BULLY = 'extends tiny-dungeon\r\ntrait Bully:\r\n  before Attack by me:\r\n    may "🎲": add 1 to Harm\r\n';

test("errors come with fixes, and go when they are mended; examples are run on saving", async () => {
  const { open, messages, ask, edited, uri, change, tell } = await editor({
    "mine.rules": BULLY.replace("Harm", "Harn"),
  });
  await open("mine.rules");
  await messages("mine.rules").toEqual(["There is no value, stat, tag or feature called Harn."]);
  const [fix] = await ask("codeAction", "mine.rules", "Harn", { context: { diagnostics: [] } });
  expect(edited("mine.rules", fix.edit.changes[uri("mine.rules")])).toBe(BULLY);
  await change("mine.rules", `${BULLY}example "Slow":\r\n  expect Ogre's Speed = 1\r\n`);
  await messages("mine.rules").toEqual([]);
  await tell("didSave", "mine.rules");
  await messages("mine.rules").toEqual(['"Slow" fails: Ogre\'s Speed is 25, not 1.']);
});

test("it suggests, reads back, outlines, colours and formats, and leads into the bundled game", async () => {
  const { open, ask, edited, change, quit } = await editor({ "mine.rules": BULLY });
  await open("mine.rules");
  const harm = (await ask("completion", "mine.rules", "add 1 to H")).find(({ label }) => label === "Harm");
  expect(harm.textEdit.range).toEqual({ start: { line: 3, character: 23 }, end: { line: 3, character: 24 } });
  expect((await ask("hover", "mine.rules", "Bul")).contents.value).toContain("You may choose “🎲”: add 1 to Harm.");
  expect(await ask("documentSymbol", "mine.rules")).toMatchObject([
    { name: "Bully", children: [{ name: "before Attack by me" }] },
  ]);
  // Line, column, length and type: `extends` is a keyword, and `tiny-dungeon` a string.
  expect((await ask("semanticTokens/full", "mine.rules")).data.slice(0, 10)).toEqual([0, 0, 7, 0, 0, 0, 8, 12, 5, 0]);

  const [home] = await ask("definition", "mine.rules", "Har");
  const copy = fileURLToPath(home.uri);
  expect(readFileSync(copy, "utf8").split("\n")[home.range.start.line]).toBe("  value Harm: 1");

  await change("mine.rules", BULLY.replace("add 1", "Add   1"));
  expect(edited("mine.rules", await ask("formatting", "mine.rules"))).toBe(BULLY.replaceAll("\r", ""));
  expect([await quit(), existsSync(copy)]).toEqual([0, false]);
});

test("files beside each other are seen as they stand in the editor, and renamed together", async () => {
  const files = {
    "game.rules": "stat Speed: 25\n",
    "house.rules": "extends game\nrule Quick:\n  add 5 to Speed\n",
    "closed.rules": "extends game\nstat Dash: Speed * 2\n",
    "apart.rules": "stat Speed: 1\n",
  };
  const { open, ask, edited, uri, change, messages } = await editor(files);
  await open("house.rules");
  await open("game.rules");
  const uses = await ask("references", "house.rules", "Spe", { context: { includeDeclaration: false } });
  expect(uses.map((use) => use.uri)).toEqual([uri("house.rules"), uri("closed.rules")]);

  const { changes } = await ask("rename", "house.rules", "Spe", { newName: "Pace" });
  for (const [name, text] of Object.entries(files))
    expect(edited(name, changes[uri(name)] ?? [])).toBe(name === "apart.rules" ? text : text.replace("Speed", "Pace"));
  await expect(ask("rename", "house.rules", "Spe", { newName: "Dash" })).rejects.toThrow("Dash is already a name");

  await change("game.rules", "stat Pace: 25\n");
  await messages("house.rules").toEqual(["There is no stat or feature called Speed."]);
});

test("a file with no path here is checked all the same", async () => {
  const { tell, messages } = await editor({});
  for (const name of ["file://server/share/mine.rules", "file:///100%/mine.rules", "file:///%E9/mine.rules"]) {
    await tell("didOpen", name, {}, { languageId: "houserule", version: 1, text: BULLY.replace("Harm", "Harn") });
    await messages(name).toEqual([expect.stringContaining("Harn")]);
  }
});

test("a base is followed on disk, even one that takes a bundled game's name", async () => {
  const { open, messages, write } = await editor({ "mine.rules": "extends d2\nstat Mine: Luck\n" });
  await open("mine.rules");
  await messages("mine.rules").toEqual([expect.stringContaining("Luck")]);
  write("d2.rules", "stat Luck: 1\n");
  await messages("mine.rules").toEqual([]);
  write("d2.rules", "stat Fortune: 1\n");
  await messages("mine.rules").toEqual([expect.stringContaining("Luck")]);
});

test("a failed example stays marked when another file opens", async () => {
  const { open, messages, marks, tell } = await editor({
    "mine.rules": 'example "Odd":\n  expect 1 = 2\n',
    "other.rules": "stat Luck: 1\n",
  });
  await open("mine.rules");
  await tell("didSave", "mine.rules");
  await messages("mine.rules").toHaveLength(1);
  await open("other.rules");
  await messages("other.rules").toEqual([]);
  expect(marks("mine.rules")).toHaveLength(1);
});
