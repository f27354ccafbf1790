import { expect, test } from "vitest";
import { referencesOf } from "../../src/editor/service/references.ts";
import { applyFixes } from "../../src/editor/service/tidy.ts";
import { findBundled } from "../../src/rules/bundled.ts";
import { faultOf, verdict } from "../helpers.ts";
import { cursor } from "./cursor.ts";

const isOwn = (file) => file.endsWith(".rules");
const edited = ({ name, text }, edits) =>
  applyFixes(
    text,
    edits.filter(({ span }) => span.file === name),
  );

function renamed(to, ...texts) {
  const { service, place, sources } = cursor(...texts);
  const edits = service.rename(place, { to, canEdit: isOwn });
  return sources.map((source) => edited(source, edits)).join("\n--\n");
}

test.each([
  [
    "a track, also in a message",
    'track Go|ld: 0\nevent Pay:\n  say "Gold: {my Gold}" # Gold\n  add 1 to my Gold',
    "silver coins",
    'track Silver Coins: 0\nevent Pay:\n  say "Gold: {my Silver Coins}" # Gold\n  add 1 to my Silver Coins',
  ],
  [
    "a track that a hook watches",
    "track Go|ld: 0\nrule Tax:\n  before hero gains Gold: subtract 1 from Amount",
    "Coins",
    "track Coins: 0\nrule Tax:\n  before hero gains Coins: subtract 1 from Amount",
  ],
  ["to a name that needs brackets", "tag Fi|re", "Hunter's Mark", "tag [Hunter's Mark]"],
  [
    "a kind, with its plural",
    "kind tra|it\ntrait Lucky\nstat Held: count(my traits)",
    "ability",
    "kind ability\nability Lucky\nstat Held: count(my abilities)",
  ],
  [
    "one half of a shorthand",
    "event Hit:\n  value Amo|unt\n  do Hurt with Amount\nevent Hurt:\n  value Amount",
    "Force",
    "event Hit:\n  value Force\n  do Hurt with Amount = Force\nevent Hurt:\n  value Amount",
  ],
  [
    "the other half",
    "event Hit:\n  value Amount\n  do Hurt with Amount\nevent Hurt:\n  value Amo|unt",
    "Force",
    "event Hit:\n  value Amount\n  do Hurt with Force = Amount\nevent Hurt:\n  value Force",
  ],
  [
    "a question, with its answers",
    'event E:\n  may "Ra|ge": stop\ntactic T:\n  answer "Rage": no',
    "Go wild",
    'event E:\n  may "Go wild": stop\ntactic T:\n  answer "Go wild": no',
  ],
  [
    "a local, and not its namesake",
    'event A:\n  let Lu|ck = 1\n  say "{Luck}"\nevent B:\n  let Luck = 2',
    "Fate",
    'event A:\n  let Fate = 1\n  say "{Fate}"\nevent B:\n  let Luck = 2',
  ],
  [
    "something of a bundled game, by a line of the house rule",
    "extends tiny-dungeon # base\n\ncreature Bear: Kar|hu",
    "Bearfolk",
    "extends tiny-dungeon # base\n\nrename heritage Karhu to Bearfolk\n\ncreature Bear: Bearfolk",
  ],
])("renames %s", (_title, before, to, after) => {
  expect(renamed(to, before)).toBe(after);
});

test("renames across files, in lines that a house rule replaces too", () => {
  const base = "test T:\n  value Pool: 1\nrule R:\n  before T: add 1 to Pool";
  const house = "replace rule R:\n  before T: add 2 to Po|ol";
  expect(renamed("Size", base, house)).toBe(`${base}\n--\n${house}`.replace(/Po\|?ol/g, "Size"));
});

test.each([
  ["tag Fi|re, Cold", "cold", "Cold is already a name, at mine.rules:1."],
  ["stat Spe|ed: 1\ntest T:\n  value Pool: my Speed", "Pool", "Pool is already a name, at mine.rules:3."],
  ["kind tra|it", "add", "add cannot be the name of a kind."],
  ["tag Fi|re", " ", "The new name is empty."],
  ["tag Fi|re\nstat S: Nothing", "Flame", "The rules have errors, so not every use can be found."],
  ["event E:\n  give O|ut", "Gone", "Out is built in."],
  ["event E:\n  gi|ve Out", "Gone", "There is nothing to rename here."],
  ["tactic Def|ault", "Usual", "Default is a name that Houserule itself looks for."],
  [
    "extends d2\nrule R:\n  before Attack: add 1 to Po|wer",
    "Force",
    "Power belongs to d2, which is not yours to edit.",
  ],
])("refuses %j to %j", (text, to, message) => {
  expect(faultOf(() => renamed(to, text)).message).toBe(message);
});

test("with every fourth name of a whole game renamed, its examples still pass", () => {
  let { text } = findBundled("d2");
  const before = verdict(text);
  const declared = (service) =>
    referencesOf(service.model).filter(({ declares, span }) => declares && span.file === "mine.rules");
  const count = declared(cursor(text).service).length;
  let done = 0;
  for (let index = 0; index < count; index += 4) {
    const { service } = cursor(text);
    const mention = declared(service)[index];
    if (["Default", "Element"].includes(mention.text)) continue;
    const to = /^\p{Ll}/u.test(mention.text) ? `sort${index}x` : `Name${index}`;
    const edits = service.rename({ file: "mine.rules", offset: mention.span.start }, { to, canEdit: isOwn });
    text = edited({ name: "mine.rules", text }, edits);
    done++;
  }
  expect(done).toBeGreaterThan(30);
  expect(verdict(text)).toEqual(before);
});
