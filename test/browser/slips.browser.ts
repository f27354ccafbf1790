// Seeded sequences of edits and slips, in two tabs. FUZZ_SEED picks the sequence, and FUZZ_RUNS sets its number of steps.
import seedrandom from "seedrandom";
import {
  addByForm,
  append,
  chooseGame,
  downloaded,
  editor,
  expect,
  messages,
  openText,
  press,
  reload,
  shareLink,
  show,
  storedProjects,
  switchProject,
  test,
} from "./helpers.ts";

const SEED = process.env.FUZZ_SEED ?? "1";
const STEPS = Number(process.env.FUZZ_RUNS ?? 24);

test.use({ views: { results: "sweep" } });

const projectOf = (page) => page.evaluate(() => history.state?.project);
const settled = (page) => expect(page.locator("[data-saving]")).toHaveCount(0);

test(`the last text of every file can be had after ${STEPS} random steps, from seed ${SEED}`, async ({
  page: first,
  context,
  open,
}) => {
  test.setTimeout(240_000 + STEPS * 10_000);
  const random = seedrandom(SEED);
  const pick = (items) => items[Math.floor(random() * items.length)];
  const tabs = [first];
  let page = first;
  let count = 0;
  /** By project and file: what it must hold, all that it has held, and what must be in its History. */
  const files = new Map();
  /** For each tab, the rule that its banner offers to undo. */
  const undoable = new Map();

  function track(id, name, text) {
    if (!files.has(`${id}/${name}`)) files.set(`${id}/${name}`, { id, name, text, held: [text], lost: [] });
    return files.get(`${id}/${name}`);
  }
  function write(file, text) {
    file.text = text;
    file.held.push(text);
    file.isStored = true;
  }
  /** The topmost house rule, which is ticked again if need be, and opened. */
  async function houseFile() {
    await (await show(page, "House rules")).getByRole("checkbox", { name: "My house rules" }).check();
    await press(page, "Edit My house rules");
    const name = await page.getByLabel("File", { exact: true }).inputValue();
    const text = await openText(page);
    const file = track(await projectOf(page), name, text);
    expect(text).toBe(file.text);
    return file;
  }
  async function leave(go) {
    const left = await projectOf(page);
    await go();
    await expect.poll(async () => (await projectOf(page)) ?? left).not.toBe(left);
    undoable.delete(page);
  }

  const steps = {
    async type() {
      const file = await houseFile();
      // One word, since Ctrl+Z goes back a word at a time.
      const line = `\n#Note${++count}`;
      await append(page, line);
      write(file, file.text + line);
    },
    async form() {
      const file = await houseFile();
      const name = `Rule No${++count}`;
      await expect(page.getByRole("group", { name: "Problems" })).not.toContainText("Checking…");
      await addByForm(page, name);
      const text = await openText(page);
      const kept = file.text.trimEnd();
      expect(text.slice(0, kept.length)).toBe(kept);
      undoable.set(page, { file, name, before: file.text, after: text, rule: text.slice(kept.length).trim() });
      write(file, text);
    },
    async "undo the form"() {
      if (!undoable.has(page)) {
        await steps.form();
        await steps[pick(["tick", "game", "type"])]();
      }
      const { file, before, after, rule } = undoable.get(page);
      undoable.delete(page);
      await press(messages(page), "Undo");
      if (file.text === after) return write(file, before);
      await settled(page);
      const { text } = (await storedProjects(page))[file.id].files.find(({ name }) => name === file.name);
      const lines = (all) => all.split("\n").filter(Boolean);
      expect(lines(text)).toEqual(lines(file.text.replace(rule, "")));
      write(file, text);
    },
    async "Ctrl+Z"() {
      const file = await houseFile();
      await editor(page).click();
      for (let presses = pick([1, 2, 5]); presses > 0; presses--) await page.keyboard.press("ControlOrMeta+Z");
      const text = await openText(page);
      expect(file.held.map((one) => one.trimEnd())).toContain(text.trimEnd());
      if (text !== file.text) file.lost.push(file.text);
      // Undoing a restore wipes the file again, and later steps need its heading.
      if (text === "") {
        await editor(page).click();
        await page.keyboard.press("ControlOrMeta+Shift+Z");
        return write(file, await openText(page));
      }
      if (text !== file.text) write(file, text);
      // A keystroke ends the run of undos.
      await steps.type();
    },
    async wipe() {
      const file = await houseFile();
      await editor(page).click();
      await page.keyboard.press("ControlOrMeta+A");
      await page.keyboard.press("Delete");
      file.lost.push(file.text);
      write(file, "");
      if (random() < 0.5) {
        await reload(page);
        undoable.delete(page);
      }
      await press(page, "History");
      await press(page, "Restore");
      write(file, file.lost.at(-1));
      undoable.delete(page);
    },
    async tick() {
      const shelf = await show(page, "House rules");
      await shelf.getByRole("checkbox", { name: pick(["My house rules", "My house rules", "Wild magic"]) }).click();
    },
    game: () => chooseGame(page, pick(["Tiny Dungeon", "DR&D"])),
    async project() {
      const here = await projectOf(page);
      const others = Object.entries(await storedProjects(page)).filter(([id]) => id !== here);
      const [id, other] = pick([...others, ...others, []]);
      const isNamesake = others.filter(([, { name }]) => name === other?.name).length > 1;
      await leave(() => switchProject(page, other && !isNamesake ? `Open ${other.name}` : "New project"));
      if (other && !isNamesake) expect(await projectOf(page)).toBe(id);
    },
    async lesson() {
      const left = await projectOf(page);
      await leave(() => chooseGame(page, "11. Replace, rename, remove"));
      await append(page, "# Scribbles.");
      if (random() < 0.5) await reload(page);
      await leave(() => page.goBack());
      expect(await projectOf(page)).toBe(left);
    },
    async link() {
      await houseFile();
      const left = await projectOf(page);
      const link = await shareLink(page);
      await leave(() => page.goto(link));
      await expect(messages(page)).toContainText("This link opened");
      if (random() < 0.6) await steps.type();
      if (random() < 0.5 || !(left in (await storedProjects(page)))) return;
      await leave(() => page.goBack());
      expect(await projectOf(page)).toBe(left);
    },
    async reload() {
      await reload(page);
      await expect(page.getByRole("main")).toBeVisible();
      undoable.delete(page);
    },
    async "other tab"() {
      if (tabs.length === 1) tabs.push(await open(context));
      page = tabs.find((tab) => tab !== page);
      await page.bringToFront();
      await steps.type();
    },
  };

  const expected = () => [...files.values()].filter(({ isStored }) => isStored);
  async function storedTexts() {
    const projects = await storedProjects(page);
    return expected().map(({ id, name }) => projects[id]?.files.find((file) => file.name === name)?.text);
  }

  // Each sort of step comes once before any comes again.
  let deck = [];
  for (let step = 1; step <= STEPS; step++) {
    if (deck.length === 0) deck = Object.keys(steps);
    const [name] = deck.splice(Math.floor(random() * deck.length), 1);
    await test.step(`${step}: ${name}`, async () => {
      await steps[name]();
      await settled(page);
      await expect.poll(storedTexts).toEqual(expected().map(({ text }) => text));
    });
  }

  // A new tab can download each file, and each text that a slip took away.
  for (const tab of tabs) await tab.close();
  page = await open(context);
  expect(expected()).not.toEqual([]);
  for (const { id, name, text, lost } of expected()) {
    await page.evaluate((project) => history.replaceState({ project, results: "sweep" }, ""), id);
    await page.reload();
    await press(page, "Project");
    const project = JSON.parse((await downloaded(page, page, "Download the project")).text);
    expect(project.files).toContainEqual({ name, text });
    if (lost.length === 0) continue;
    await press(page, "Close");
    await press(page, "History");
    await page.getByLabel("Versions of").selectOption(name);
    const missing = new Set(lost);
    for (const version of await page.getByRole("list", { name: "Versions" }).getByRole("button").all()) {
      if (missing.size === 0) break;
      await version.click();
      missing.delete((await downloaded(page, page.getByRole("dialog"), "Download")).text);
    }
    expect([...missing]).toEqual([]);
  }
});
