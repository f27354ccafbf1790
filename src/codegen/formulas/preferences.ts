// `preferring lowest Hit Points, highest Speed`, in a `try` or an `answer` line.
import type { Formula, Preference } from "../../graph/index.ts";
import type { Machine, Read } from "../../vm/index.ts";
import { type Env, link } from "../env.ts";
import { linkTrackCell } from "./formulas.ts";

/** An option's mark is its score, or where a plain track holds that, so that only which is less has to be known. */
interface Key {
  markOf: Read;
  beats: (machine: Machine, mark: number, other: number) => boolean;
}

function linkKey(key: Formula, highest: boolean, env: Env): Key {
  const cell = linkTrackCell(key, env);
  const isLess: Key["beats"] = cell
    ? (machine, at, other) => machine.isLess(at, other)
    : (_, one, other) => one < other;
  return {
    markOf: cell ?? link(key, env),
    beats: highest ? (machine, mark, other) => isLess(machine, other, mark) : isLess,
  };
}

/** Narrows options by each preference in turn, `point`ing the formulas at each. The first of equals wins. */
export function linkPreferences(
  preferences: readonly Preference[],
  env: Env,
): (machine: Machine, options: number[], point: (option: number) => void) => number[] {
  const keys = preferences.map((one) =>
    one.direction === "random" ? undefined : linkKey(one.key, one.direction === "highest", env),
  );
  return (machine, options, point) => {
    for (const key of keys) {
      if (!key || options.length < 2) return options;
      const marks: number[] = [];
      for (const option of options) {
        point(option);
        marks.push(key.markOf(machine));
      }
      let best = 0;
      for (let at = 1; at < marks.length; at++) if (key.beats(machine, marks[at]!, marks[best]!)) best = at;
      if (key === keys.at(-1)) return [options[best]!];
      options = options.filter((_, at) => at === best || (at > best && !key.beats(machine, marks[best]!, marks[at]!)));
    }
    return options.slice(0, 1);
  };
}
