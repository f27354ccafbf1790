// Rules to start from.
import { quoteName } from "../check/index.ts";
import { DEFAULT_TACTIC, type Graph, isGenerated } from "../graph/index.ts";
import { known, listed } from "../util/index.ts";
import { findBundled } from "./bundled.ts";

const heading = (title: string): string => `ruleset "${title.replace(/["“”{}\\\s]+/g, " ").trim()}"`;

/** The smallest game in which a fight can be played, which is the tour's last lesson. */
export const newGame = (title: string): string =>
  known(findBundled("lesson-12")).text.replace(/^ruleset .*/, () => heading(title));

/** A house rule that changes no odds, with some of the names that its game offers. `base` is as `extends` takes it. */
export function newHouseRule(title: string, base: string, { kinds, happenings, stats, features }: Graph): string {
  const current = happenings.filter(({ removed, becoming }) => !removed && becoming === undefined);
  const tried = features.flatMap(({ name, tries }) => (name === DEFAULT_TACTIC ? tries : []));
  const mainAction = current.find(
    ({ name }) => name === tried.findLast(({ preferences }) => preferences.length > 0)?.call.happening,
  );
  const watched = mainAction ?? current.find(({ sort }) => sort !== "event") ?? current[0];
  const sizeOf = (kind: string): number => features.filter((feature) => feature.kind === kind).length;
  const offered = {
    "Kinds to add to": kinds.map(({ name }) => name).sort((a, b) => sizeOf(b) - sizeOf(a)),
    "Tests and actions": current
      .filter(({ sort, within }) => sort !== "event" && within === undefined)
      .map(({ name }) => name),
    [`Values of ${watched?.name}`]: watched?.values.map(({ name }) => name) ?? [],
    Tracks: stats
      .filter((stat) => stat.role === "track" && stat.within === undefined && !isGenerated(stat))
      .map(({ name }) => name),
  };
  const notes = Object.entries(offered).flatMap(([what, names]) =>
    names.length > 0 ? `# ${what}: ${listed(names, "and", 8)}.` : [],
  );
  const taken = new Set([...features, ...happenings, ...stats].map(({ name }) => name));
  let name = "My First Rule";
  for (let count = 2; taken.has(name); count++) name = `My Rule No${count}`;
  const rule =
    watched &&
    `rule ${name}:\n  text "Say here what it does."\n  after ${quoteName(watched.name)}:\n    say "The house rule is at work."`;
  return `${[`${heading(title)}\nextends ${base}`, ["# What you write here is laid over the game.", ...notes].join("\n"), rule ?? []].flat().join("\n\n")}\n`;
}
