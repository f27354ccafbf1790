// A GM's own rules, without typing a keyword: the shelf's rows, the forms both ways, the game to browse, and help.
import {
  chooseGame,
  drop,
  editor,
  expect,
  expectAccessible,
  messages,
  openText,
  PHONE,
  press,
  show,
  storedProjects,
  test,
} from "./helpers.ts";

test.use({ views: { rules: "shelf", results: "sweep" } });

const dialog = (page) => page.getByRole("dialog");
const part = (page, name) => dialog(page).getByRole("group", { name, exact: true });
const readBack = (page) => dialog(page).getByRole("region", { name: "What it will do" });
const row = (page, name) => page.getByRole("listitem", { name, exact: true });
const name = (page, text) => dialog(page).getByLabel("Name", { exact: true }).fill(text);

async function finish(page, button = "Add it") {
  await press(dialog(page), button);
  await expect(dialog(page)).toBeHidden();
}

/** The text of the topmost file, after which the shelf is on show again. */
async function written(page) {
  const text = await openText(page);
  await show(page, "House rules");
  return text;
}

const OURS = `ruleset "Ours"
extends tiny-dungeon

# Agreed in March.
trait Bully:   # Sam's idea
  text "Picks on the wounded."
  # Three is half of six.
  before Attack by me if target's Hit Points <= 3:
    add 1 to Harm
  after Attack by me if outcome is Failure:
    for each ally: say "{it} sighs."
  try Attack preferring lowest Hit Points

heritage Ifrit:
  set Max Hit Points to 7   # as a Salimar

change action Attack:
  value Harm: 2
# The end.
`;

test("a row is switched off, changed in place, reopened, copied and deleted, and the rest of the file stays", async ({
  page,
}) => {
  await drop(page, { "ours.rules": OURS });
  await expect(editor(page)).toContainText("Bully");
  await show(page, "House rules");
  await expect(row(page, "Bully")).toContainText("Before your Attack, if the target's Hit Points are");
  await expectAccessible(page);

  await row(page, "Ifrit").getByRole("switch").uncheck();
  await expect.poll(() => written(page)).toBe(OURS.replace("heritage Ifrit:\n", "# off: heritage Ifrit:\n# off: "));
  await expect(row(page, "Ifrit")).toContainText("Max Hit Points are 7.");
  await row(page, "Ifrit").getByRole("switch").check();
  await expect.poll(() => written(page)).toBe(OURS);

  await page.getByLabel("Number 1 of Bully").fill("12");
  await page.getByLabel("Number 1 of Attack").fill("3");
  await page.keyboard.press("Enter");
  const renumbered = OURS.replace("<= 3", "<= 12").replace("Harm: 2", "Harm: 3");
  await expect.poll(() => written(page)).toBe(renumbered);

  await press(page, "Edit Bully");
  await expect(part(page, "If").first().getByLabel("Amount")).toHaveValue("12");
  await expect(part(page, "Then").last().getByLabel("Rules text")).toHaveValue('for each ally: say "{it} sighs."');
  await expect(part(page, "As text").getByLabel("Rules text")).toHaveValue("try Attack preferring lowest Hit Points");
  await part(page, "Then").first().getByLabel("Amount").fill("2");
  await expect(readBack(page)).toContainText("add 2 to Harm");
  await expectAccessible(page);
  await finish(page, "Save it");
  const edited = renumbered.replace("add 1 to Harm", "add 2 to Harm");
  expect(await written(page)).toBe(edited);

  await press(page, "Copy Ifrit");
  await name(page, "Marid");
  await part(page, "Always").getByLabel("Amount").fill("5");
  await finish(page);
  const copied = `${edited}\nheritage Marid:\n  # as a Salimar\n  set Max Hit Points to 5\n`;
  expect(await written(page)).toBe(copied);

  await press(page, "Delete Ifrit");
  await expect(row(page, "Ifrit")).toHaveCount(0);
  expect(await written(page)).toBe(copied.replace(/heritage Ifrit:\n.*\n\n/, ""));
  await press(messages(page), "Undo");
  expect(await written(page)).toBe(copied);
});

test("forms make a creature, an encounter, a table, and a rule for the heroes", async ({ page }) => {
  await press(page, "New creature");
  await name(page, "cave boar");
  await part(page, "It has").getByLabel("Amount").fill("5");
  await press(dialog(page), "Add something");
  await dialog(page).getByLabel("What it has").last().selectOption("Trait");
  await dialog(page).getByLabel("Which trait").selectOption("Cleave");
  await expect(readBack(page)).toHaveText("Cleave, Max Hit Points 5.");
  await finish(page);
  await expect(row(page, "Cave Boar")).toBeVisible();

  await press(page, "New prepared encounter");
  await name(page, "Boar Hunt");
  await part(page, "The foes").getByLabel("How many").fill("3");
  await part(page, "The foes").getByLabel("Which creature").selectOption("Cave Boar");
  await expect(readBack(page)).toContainText("against 3 × Cave Boar");
  await finish(page);

  await press(page, "New random table");
  await name(page, "Mishap");
  await part(page, "Row 1").getByLabel("Up to").fill("1");
  await part(page, "Row 1").getByLabel("Effect").selectOption("Deal or heal");
  await part(page, "Row 1").getByLabel("What", { exact: true }).selectOption({ label: "Damage" });
  await part(page, "Row 2").getByLabel("Words").fill("You stumble.");
  await part(page, "Row 3").getByLabel("Words").fill("Nothing.");
  await expect(readBack(page)).toContainText("On 2 to 4: “You stumble.”");
  await expectAccessible(page);
  await finish(page);
  await expect(row(page, "Mishap")).toBeVisible();

  await press(page, "New house rule");
  await name(page, "Nerves");
  await dialog(page).getByLabel("Whose").selectOption("Done by a hero");
  await press(part(page, "If"), "Add a condition");
  await dialog(page).getByLabel("Condition").selectOption("The round");
  await part(page, "Then").getByLabel("Effect").selectOption("Roll on a table");
  await press(dialog(page), "While something is so");
  await part(page, "While").getByLabel("Condition").selectOption("Hero or foe");
  await part(page, "Then").first().getByLabel("Which figure").selectOption("Speed");
  await press(dialog(page), "When something else happens");
  await dialog(page).getByLabel("What happens").last().selectOption("Hidden");
  await dialog(page).getByLabel("At what moment").last().selectOption({ label: "when it is lost" });
  await dialog(page).getByLabel("Effect", { exact: true }).last().selectOption("Announce");
  await dialog(page).getByLabel("Words").fill("Seen!");
  await expect(readBack(page)).toContainText("When anyone loses Hidden");
  await finish(page);

  expect((await written(page)).split("odds move.\n")[1]).toBe(`
creature Cave Boar: Max Hit Points = 5, Cleave

encounter Boar Hunt: Brun vs 3 Cave Boar

table Mishap:
  roll 1d6
  on 1: do Damage on me with Amount = 1
  on 2 to 4: say "You stumble."
  on 5 to 6: say "Nothing."

rule Nerves:
  while I am a hero:
    add 1 to Speed
  after rolling Attack by hero if round = 1:
    do Mishap by actor
  after anyone loses Hidden:
    say "Seen!"
`);
});

test("a form adds nothing on Enter, forgets on Cancel, and refuses a face that the dice lack", async ({ page }) => {
  await press(page, "New house rule");
  await name(page, "Sevens");
  await page.keyboard.press("Enter");
  await press(dialog(page), "Add a condition");
  await dialog(page).getByLabel("Face", { exact: true }).fill("7");
  await press(dialog(page), "Add it");
  await expect(readBack(page)).toContainText("“Face” can only be 1 to 6.");

  await page.keyboard.press("Escape");
  await press(page, "New house rule");
  await expect(dialog(page)).toContainText("This is as you left it.");
  await expect(dialog(page).getByLabel("Name", { exact: true })).toHaveValue("Sevens");
  await finish(page, "Cancel");
  await press(page, "New house rule");
  await expect(dialog(page).getByLabel("Name", { exact: true })).toHaveValue("");
  await finish(page, "Cancel");
  expect(await written(page)).not.toContain("Sevens");
});

test("a form writes in an unticked file rather than its twin, and in a game of one's own", async ({ page }) => {
  const ticks = page.getByRole("checkbox", { name: /^My house rules/ });
  await ticks.uncheck();
  await press(page, "New house rule");
  await expect(dialog(page)).toContainText("My house rules is unticked.");
  await name(page, "Hard Knocks");
  await finish(page);
  await expect(ticks).toHaveCount(1);
  await expect(ticks).toBeChecked();
  await press(messages(page), "Undo");
  await expect(ticks).not.toBeChecked();

  await chooseGame(page, "Start a new game…");
  await expect(page.getByRole("group", { name: "Problems" })).toContainText("No errors.");
  await press(await show(page, "House rules"), "New trait");
  await name(page, "Keen");
  await finish(page);
  await expect(page.getByText("None: the game is played as written.")).toBeVisible();
  await expect(row(page, "Keen")).toBeVisible();
  expect(await written(page)).toMatch(/^ruleset "My game"[^]*\ntrait Keen:/m);
});

test("the game is searched in English, and Change, Replace and Remove write house rules", async ({ page }) => {
  const game = await show(page, "The game");
  async function open(wanted) {
    await show(page, "The game");
    await game.getByLabel("Search the game").fill(wanted);
    await game.getByRole("button", { name: new RegExp(`^${wanted}( changed| removed)?$`) }).click();
    await expect(game.getByRole("heading", { name: wanted, exact: true })).toBeVisible();
  }
  const added = async () => (await openText(page)).split("odds move.\n")[1];
  await expect(game.getByRole("region", { name: "Rules", exact: true })).toContainText("Fighting Chance house rule");
  await expectAccessible(page);
  await game.getByLabel("Search the game").fill("heal");
  await expect(game.getByRole("list", { name: "Found" })).toContainText(/Healing.*Sleep/s);

  await open("Attack");
  await expect(game.getByRole("region", { name: "Rules that watch for it" })).toContainText(
    /^Rules that watch for itFighting Chance house rule.*Before any Attack/,
  );
  await expectAccessible(page);
  await press(game, "Change");
  expect(await added()).toMatch(/^\nchange action Attack.*:\n[^]*  value Harm: 1\n/);
  await expect(page.getByRole("group", { name: "Problems" })).toContainText("No errors.");
  await press(messages(page), "Undo");

  await open("Tough");
  await press(game, "Replace");
  expect(await added()).toMatch(/^\nreplace trait Tough:\n[^]*  add 2 to Max Hit Points/);
  await open("Tough");
  await expect(game.getByRole("article")).toContainText("changed");
  await press(game, "Remove");
  await expect(game.getByRole("article")).toContainText("A house rule has removed it.");
  expect(await added()).toBe("\nremove trait Tough\n");
  await open("Tough");
  await press(game, "Bring it back");
  expect(await added()).toBe("");

  await open("Hit Points");
  await press(game, "Remove");
  await expect(messages(page)).toContainText("Hit Points cannot be removed while other rules need it.");
  await game.getByLabel("Search the game").fill("party");
  await expect(game).toContainText("The party: everyone on the first side");
  expect(await added()).toBe("");

  await show(page, "The game");
  await game.getByLabel("Search the game").fill("immune");
  const recipes = game.getByRole("region", { name: "Recipes" });
  await recipes.getByText("Immune, resistant or vulnerable").click();
  await expectAccessible(page);
  await press(recipes, "Copy to my rules");
  await expect(messages(page)).toContainText("The recipe is now in");
  const copied = await added();
  expect(copied).toMatch(/^\ntag Poison[^]*\ntrait Bog-Born:\n/);
  await show(page, "The game");
  await press(recipes, "Copy to my rules");
  await expect(messages(page)).toContainText("does not fit your rules as they are");
  expect(await added()).toBe(copied);
});

test("the sample reaches a handout and the table only once it is kept", async ({ page }) => {
  const handout = dialog(page).getByTitle("Preview").contentFrame().getByRole("main");
  await page.getByLabel("Number 1 of Fighting Chance").fill("3");
  await press(page, "Print for the table");
  await expect(handout).toContainText("This table plays the game as it is written.");
  await press(dialog(page), "Close");

  const table = await show(page, "Table");
  await table
    .getByRole("button", { name: /^Start/ })
    .first()
    .click();
  const saved = async () => (await storedProjects(page)).first.play;
  await expect.poll(saved).toBeDefined();
  expect(JSON.stringify(await saved())).not.toContain("Fighting Chance");
  await press(page, "Keep the sample");
  await expect.poll(async () => JSON.stringify(await saved())).toContain("Fighting Chance");
  await press(page, "Print for the table");
  await expect(handout).toContainText("lower Needs to 3");
  await expect(page.getByRole("group", { name: "The sample rule" })).toHaveCount(0);
});

test.describe("the first screen", () => {
  test.use({ views: undefined });

  test("leads to the cheat sheet and the tour, and its sample can be deleted", async ({ page }) => {
    await expect(editor(page)).toContainText("sample");
    await press(page, "Delete the sample");
    expect(await openText(page)).toBe('ruleset "My house rules"\nextends tiny-dungeon\n\n');
    await press(page, "Cheat sheet");
    const help = page.getByRole("tabpanel", { name: "Help" });
    await expect(help).toContainText("before Attack by me");
    await expect(help).not.toContainText(/```|&#39;|&quot;|&lt;/);
    await expectAccessible(page);
    await help.getByLabel("Page of the manual").selectOption("The playground");
    await press(help.getByRole("table").first(), "Your own rules as rows");
    await expect(help.getByRole("heading", { name: "Changing your mind" })).toBeInViewport();
    await press(page, "Take the tour");
    await press(help, "Open lesson 2");
    await expect(editor(page)).toContainText(/creature\sBoar/);
  });
});

test.describe("on a phone", () => {
  test.use(PHONE);

  test("the rows, the game and the manual fit the screen", async ({ page }) => {
    const overflow = () =>
      page.evaluate(() =>
        Math.max(...[...document.querySelectorAll(".view, .masthead")].map((one) => one.scrollWidth - one.clientWidth)),
      );
    await show(page, "House rules");
    await expect(row(page, "Fighting Chance")).toContainText("sample");
    expect(await overflow()).toBe(0);
    await press(await show(page, "The game"), "Attack");
    await expect(page.getByRole("button", { name: "Replace" })).toBeVisible();
    expect(await overflow()).toBe(0);
    await press(page, "Help");
    await page.getByLabel("Page of the manual").selectOption("Cheat sheet");
    await expect(page.getByRole("heading", { name: "Cheat sheet" })).toBeVisible();
    expect(await overflow()).toBe(0);
  });
});
