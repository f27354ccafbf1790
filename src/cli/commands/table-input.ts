// What is typed during a fight at the terminal.
import type { Move, TrackValue } from "../../data/index.ts";
import { didYouMean, fail, keyOf } from "../../syntax/index.ts";
import { type Prompt, typedCards, typedFaces } from "../../table/index.ts";

const COMMAND_WORDS = ["undo", "hint", "why", "status", "swap", "help", "quit"] as const;

type CommandWord = (typeof COMMAND_WORDS)[number];

/** Creatures as they were typed, which may be those of a roster or a file. Without a `side`, they are the next encounter. */
export interface Arrival {
  do: "bring";
  who: string;
  side?: number;
}

export type TerminalCommand =
  | Move
  | { do: Exclude<CommandWord, "quit"> }
  | { do: "quit" }
  | { do: "save"; path: string }
  | { do: "keep"; path: string }
  | Arrival;

export const HELP = `Type an option or its number. Enter alone takes the one marked *, or has the dice rolled or the cards drawn for you.
  hint                      the chance of winning after each option
  why                       why the other actions are not allowed
  status                    everyone's tracks and features
  step, finish              let the tactics play one action, or the rest of the fight or adventure
  undo                      take back the last move
  test WHAT by WHO on WHO with TAGS     all but WHAT may be left out
  set WHO's TRACK to VALUE
  give FEATURE to WHO, take FEATURE from WHO
  add WHO to side N, remove WHO         at any time between actions
  next WHO                  side 1 goes on, as it stands, to these foes, an encounter or an adventure
  rest EVENT, then EVENT    side 1 rests together, such as: rest Sleep, then Day
  fight                     start a fight among those who are here
  keep FILE.json            write side 1's sheets, with their advancement, as a roster
  swap                      read the rules again, and play on under them
  save FILE.json            go on later with: houserule fight -i FILE.json
  quit`;

const EXAMPLES: Record<string, string> = {
  add: "add 2 Wolf to side 2",
  remove: "remove Wolf 1",
  next: "next Ogre, 2 Wolf",
  rest: "rest Sleep, then Day",
  keep: "keep party.json",
};

export interface MenuItem {
  label: string;
  move: Move;
  suggested: boolean;
}

export function menuOf(prompt: Prompt): MenuItem[] {
  if (prompt.kind === "question")
    return prompt.options.map((answer) => ({
      label: answer,
      move: { do: "answer", answer },
      suggested: answer === prompt.suggested,
    }));
  if (prompt.kind === "rest" && prompt.next !== undefined)
    return [{ label: "Go on", move: { do: "go on" }, suggested: true }];
  if (prompt.kind !== "action") return [];
  const { actions, suggested } = prompt;
  const acts = actions
    .filter(({ refusal }) => refusal === undefined)
    .flatMap(({ name: action, targets }) =>
      (targets.length > 0 ? targets : [undefined]).map((target): MenuItem => ({
        label: target === undefined ? action : `${action} on ${target}`,
        move: { do: "act", action, target },
        suggested: suggested?.action === action && suggested.target === target,
      })),
    );
  return [...acts, { label: "Pass", move: { do: "pass" }, suggested: !suggested }];
}

/** Options that are numbers stand for themselves. */
export const isNumbered = (menu: readonly MenuItem[]): boolean => !menu.some(({ label }) => /^-?\d+$/.test(label));

function valueOf(text: string): TrackValue {
  const word = keyOf(text);
  if (/^[-+]?\d+$/.test(word)) return Number(word);
  return word === "none" ? null : word === "yes" || word === "no" ? word === "yes" : text.replace(/^["“]|["”]$/g, "");
}

function partyCommand(line: string): TerminalCommand | undefined {
  if (keyOf(line) === "fight") return { do: "start fight" };
  const [, verb = "", rest = ""] = /^(add|remove|next|rest|keep)\b ?(.*)$/i.exec(line) ?? [];
  const word = keyOf(verb);
  const [, who, side] = /^(.+) to side (\d+)$/i.exec(rest) ?? [];
  if (!word) return undefined;
  if (!rest || (word === "add" && who === undefined))
    return fail({ code: "bad-field", message: `${word} needs more.`, hint: `Write it as in: ${EXAMPLES[word]}` });
  if (word === "remove") return { do: "leave", creature: rest };
  if (word === "rest") return { do: "rest", events: rest.split(/,? then /i) };
  if (word === "keep") return { do: "keep", path: rest.replace(/^"(.*)"$/, "$1") };
  return word === "next" ? { do: "bring", who: rest } : { do: "bring", who: who ?? "", side: Number(side) };
}

function keywordCommand(line: string): TerminalCommand | undefined {
  const word = keyOf(line);
  const plain = COMMAND_WORDS.find((one) => one === (word === "?" ? "help" : word === "exit" ? "quit" : word));
  if (plain) return { do: plain };
  if (word === "step" || word === "finish") return { do: word };
  const [, path] = /^save "?(.+?)"?$/i.exec(line) ?? [];
  if (path !== undefined) return { do: "save", path };
  const [, what, by, on, tags] = /^test (.+?)(?: by (.+?))?(?: on (.+?))?(?: with (.+))?$/i.exec(line) ?? [];
  if (what !== undefined) return { do: "test", what, by, on, with: tags };
  const [, creature, track, value] = /^set (?:(.+?)['’]s )?(.+?) (?:to|=) (.+)$/i.exec(line) ?? [];
  if (track !== undefined && value !== undefined) return { do: "set", creature, track, value: valueOf(value) };
  const [, verb, feature = "", holder = ""] = /^(give|take) (.+) (?:to|from) (.+)$/i.exec(line) ?? [];
  return verb === undefined ? undefined : { do: keyOf(verb) === "give" ? "give" : "take", feature, creature: holder };
}

export function parseCommand(typed: string, prompt: Prompt): TerminalCommand {
  const line = typed.replace(/\s+/g, " ").trim();
  const menu = menuOf(prompt);
  if (!line) return menu.find(({ suggested }) => suggested)?.move ?? { do: prompt.kind === "dice" ? "roll" : "quit" };
  const named = menu.find(({ label }) => keyOf(label) === keyOf(line));
  const numbered = isNumbered(menu) && /^\d+$/.test(line) ? menu[Number(line) - 1] : undefined;
  const isDraw = prompt.kind === "dice" && prompt.cards !== undefined;
  const faces = prompt.kind === "dice" && !isDraw ? typedFaces(line, prompt.dice) : undefined;
  const command = (named ?? numbered)?.move ?? (faces && { do: "roll", faces }) ?? keywordCommand(line);
  if (command) return command;
  // The table knows best why an action is not allowed, or needs a target.
  const [, action = "", target] = /^(.+?)(?: on (.+))?$/i.exec(line) ?? [];
  if (prompt.kind === "action" && prompt.actions.some(({ name }) => keyOf(name) === keyOf(action)))
    return { do: "act", action, target };
  const ofParty = partyCommand(line);
  if (ofParty) return ofParty;
  if (isDraw) return { do: "roll", cards: typedCards(line) };
  const hint =
    didYouMean(line, [...menu.map(({ label }) => label), ...COMMAND_WORDS, "step", "finish"]) ??
    "Type help to see what you can do.";
  return fail({ code: "unknown-name", message: `${line} is not an option here.`, hint });
}
