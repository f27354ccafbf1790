import {
  append,
  chooseGame,
  downloaded,
  drop,
  editor,
  expect,
  expectAccessible,
  messages,
  press,
  reload,
  show,
  test,
} from "./helpers.ts";

test.use({ views: { results: "sweep" } });

const inPlay = (page) => page.getByRole("list", { name: "In play" }).getByRole("listitem");

/** Reads the first project as it is stored, or replaces it behind the page's back. */
const stored = (page, text) =>
  page.evaluate(async (given) => {
    const result = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
    const store = (await result(indexedDB.open("houserule")))
      .transaction("projects", "readwrite")
      .objectStore("projects");
    return result(given === undefined ? store.get("first") : store.put(given, "first"));
  }, text);

test("text, ticks, their order and options survive a reload, each with its game", async ({ page }) => {
  await append(page, "trait Stout");
  await show(page, "House rules");
  await page.getByRole("switch", { name: "Zones" }).check();
  await page.getByRole("checkbox", { name: "Parry" }).check();
  await press(page, "Move Parry up");
  await chooseGame(page, "NoteQuest");
  await expect(page.getByRole("checkbox", { name: "Parry" })).toHaveCount(0);
  await reload(page);
  await show(page, "Write");
  await expect(editor(page)).toContainText("extends notequest");
  await chooseGame(page, "Tiny Dungeon");
  await expect(editor(page)).toContainText("trait Stout");
  await show(page, "House rules");
  await expect(inPlay(page)).toHaveText(["Parry", "My house rules"]);
  await expect(page.getByRole("switch", { name: "Zones" })).toBeChecked();
});

test("what was typed is there after the tab crashes", async ({ page, context, open }) => {
  await append(page, "trait Stout");
  await expect.poll(() => stored(page)).toContain("trait Stout");
  const session = await context.newCDPSession(page);
  await Promise.race([page.waitForEvent("crash"), session.send("Page.crash").catch(() => undefined)]);
  await expect(editor(await open(context))).toContainText("trait Stout");
});

test("two tabs follow each other", async ({ page, context, open }) => {
  const second = await open(context);
  await append(page, "trait Stout\n");
  await expect(editor(second)).toContainText("trait Stout");
  await append(second, "trait Spry");
  await expect(editor(page)).toContainText(/trait\sStout.*trait\sSpry/);
});

test("when two tabs change one file at once, both texts are kept", async ({ page }) => {
  await append(page, "trait Stout");
  await expect.poll(() => stored(page)).toContain("trait Stout");
  await stored(page, (await stored(page)).replace("Stout", "Spry"));
  await append(page, "er");
  await expect(messages(page)).toContainText("Two tabs changed my-tiny-dungeon at once");
  await expect.poll(() => stored(page)).toMatch(/trait Stouter.*other-tab.*trait Spry/);
});

test("a text that another tab wipes out is in History, though that tab kept no version", async ({ page }) => {
  await append(page, "trait Stout");
  await expect.poll(() => stored(page)).toContain("trait Stout");
  const project = JSON.parse(await stored(page));
  await stored(page, JSON.stringify({ ...project, files: [{ ...project.files[0], text: "# Gone." }] }));
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await expect(editor(page)).toContainText("# Gone.");
  await press(page, "History");
  await press(page, "Restore");
  await expect(editor(page)).toContainText("trait Stout");
});

const BREAKAGES = {
  "storage is full": () => {
    IDBObjectStore.prototype.put = () => {
      throw new DOMException("", "QuotaExceededError");
    };
  },
  "does not let the page store anything": () => {
    const refuse = () => {
      throw new DOMException("", "SecurityError");
    };
    IDBFactory.prototype.open = refuse;
    for (const name of ["localStorage", "sessionStorage"]) Object.defineProperty(window, name, { get: refuse });
  },
};

for (const [said, breakage] of Object.entries(BREAKAGES)) {
  test(`"${said}" is said, and the work can be downloaded`, async ({ context, open }) => {
    await context.addInitScript(breakage);
    const page = await open(context);
    await append(page, "trait Stout");
    await expect(messages(page).getByRole("alert")).toContainText(said);
    expect((await downloaded(page, messages(page), "Download the project")).text).toContain("trait Stout");
  });
}

test("a project that a newer version saved is left alone", async ({ page }) => {
  const newer = '{ "format": "houserule-project", "version": 9 }';
  await stored(page, newer);
  await reload(page);
  await expect(messages(page)).toContainText("is version 9");
  expect((await downloaded(page, messages(page), "Download it")).text).toBe(newer);
  await append(page, "trait Stout");
  await reload(page);
  await expect(editor(page)).toContainText("trait Stout");
  expect(await stored(page)).toBe(newer);
});

test("a bundled game is edited as a copy, compared with the original, and reset", async ({ page }) => {
  await page.getByLabel("File", { exact: true }).selectOption("tiny-dungeon");
  await append(page, "trait Stout\n");
  await press(page, "Edited");
  await expect(page.getByRole("dialog").locator("ins, del")).toHaveText(["+ trait Stout"]);
  await expectAccessible(page);
  await press(page, "Reset to the original");
  await press(page, "Reset");
  await expect(page.getByRole("button", { name: "Edited" })).toHaveCount(0);
  expect((await downloaded(page, page, "Download this file")).text).not.toContain("Stout");
});

test("a dropped house rule joins its own game, and replaces nothing unasked", async ({ page }) => {
  const text = 'ruleset "<b>Café</b>"\r\nextends d2\r\n';
  await drop(page, { "Our Rules.rules.txt": Buffer.from(`\ufeff${text}`, "utf16le") });
  await expect(page.getByLabel("Game", { exact: true })).toHaveValue("d2");
  expect(await downloaded(page, page, "Download this file")).toEqual({
    name: "our-rules.rules",
    text: text.replaceAll("\r", ""),
  });
  await drop(page, { "our-rules.rules": 'ruleset "Later"\nextends d2', "notes.docx": "PK\x03\x04" });
  await press(page, "Keep both");
  await expect(messages(page)).toContainText("notes.docx is a Word, Excel or other zipped document");
  await show(page, "House rules");
  await expect(inPlay(page)).toHaveText(["My house rules", "<b>Café</b>", "Later"]);
});

test("a game and its house rule can be dropped together", async ({ page }) => {
  await drop(page, { "extra.rules": "extends skirmish\ntag Windy", "skirmish.rules": "test Shot: roll 1d8" });
  await press(page, "A game of its own");
  await expect(page.getByLabel("File", { exact: true }).getByRole("option")).toHaveText(["extra", "skirmish"]);
});

test("a downloaded project opens elsewhere, beside what is there", async ({ page, open, newProfile }) => {
  await append(page, "trait Stout");
  await press(page, "Project");
  await page.getByRole("dialog").getByLabel("Name").fill("Thursdays");
  await expectAccessible(page);
  const { name, text } = await downloaded(page, page, "Download the project");

  const other = await open(await newProfile());
  await append(other, "trait Spry");
  await drop(other, { [name]: text });
  await expect(editor(other)).toContainText("trait Stout");
  await press(other, "Project");
  await press(other, "Open My table");
  await expect(editor(other)).toContainText("trait Spry");
});

test("a link opens in a fresh profile, and never replaces the reader's work", async ({ page, open, newProfile }) => {
  await append(page, "trait Stout");
  await show(page, "House rules");
  await page.getByRole("switch", { name: "Zones" }).check();
  await page.getByRole("checkbox", { name: "Parry" }).check();
  await press(page, "Share");
  await expect(page.getByLabel("Link", { exact: true })).toHaveValue(/#share=1\./);
  await expectAccessible(page);
  const link = await page.getByLabel("Link", { exact: true }).inputValue();

  const profile = await newProfile();
  const fresh = await open(profile, link);
  await expect(editor(fresh)).toContainText("trait Stout");
  await show(fresh, "House rules");
  await expect(inPlay(fresh)).toHaveText(["My house rules", "Parry"]);
  await expect(fresh.getByRole("switch", { name: "Zones" })).toBeChecked();
  await fresh.close();

  const reader = await open(await newProfile());
  await append(reader, "trait Spry");
  await reader.goto(link.slice(0, -20));
  await expect(messages(reader)).toContainText("This link is damaged");
  await expect(editor(reader)).toContainText("trait Spry");
  await reader.goto(link);
  await expect(editor(reader)).toContainText("trait Stout");
  await append(reader, "er");
  await expect(reader).not.toHaveURL(/#/);
  await reload(reader);
  await expect(editor(reader)).toContainText("trait Stouter");
  await press(reader, "Project");
  await press(reader, "Open My table");
  await expect(editor(reader)).toContainText("trait Spry");
});

test("a link carries the encounter, its seed and its characters, but no notes", async ({ page, open, newProfile }) => {
  const creatures = [
    { name: "Dagny", from: "Recruit", notes: "The traitor." },
    { name: "Absentee", from: "Recruit" },
  ];
  await drop(page, { "party.json": JSON.stringify({ format: "houserule-roster", version: 1, creatures }) });
  await expect(page.getByRole("tabpanel", { name: "Table" })).toContainText("Absentee");
  await page.getByRole("tab", { name: "Encounter" }).click();
  await page.getByRole("region", { name: "Side 1" }).getByLabel("Who", { exact: true }).fill("Dagny");
  await page.getByLabel("Seed").fill("thursday");
  await press(page, "Share");
  await expect(page.getByLabel("Link", { exact: true })).toHaveValue(/#share/);
  const reader = await open(await newProfile(), await page.getByLabel("Link", { exact: true }).inputValue());
  await expect(reader.getByLabel("Seed")).toHaveValue("thursday");
  await press(reader, "Start the fight");
  await expect(reader.getByRole("region", { name: "Creatures" })).toContainText("Dagny");
  await press(reader, "Project");
  expect((await downloaded(reader, reader, "Download the project")).text).not.toMatch(/traitor|Absentee/);
});
