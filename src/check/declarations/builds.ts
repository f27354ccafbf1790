// Creatures: `Dwarf, Berserker, Mastered for Spear, Hit Points = 2`.
import type { EntrySyntax, Line, LineOf, CastEntrySyntax } from "../../../grammar/index.ts";
import type { Build, CastMember, Creature, Formula } from "../../graph/index.ts";
import { keyOf } from "../../syntax/index.ts";
import { known, LIMITS } from "../../util/index.ts";
import { checkSource } from "../expressions/groups.ts";
import { nameInRules } from "../requests/roster.ts";
import { type Checker, ownScope, type Scope, type Type } from "../scope.ts";
import { checkRequirement } from "../statements/gates.ts";
import { misplaced } from "../statements/placement.ts";
import { type Entity, type EntityOf, isA } from "../symbols.ts";
import { coerce, fault, ratingOf, read, describeType, YES } from "../types.ts";
import { textIn } from "./happenings.ts";

interface StatSetting {
  stat: EntityOf<"stat">;
  index?: string;
  value: Formula;
}

/** `Speed = 30`, `Mastered for Spear`, or `Armor = 2` where Armor is of a rated kind. `own` is the index if none is written. */
export function checkSetting(entry: EntrySyntax, entity: Entity, scope: Scope, own?: Entity): StatSetting | undefined {
  const { symbols: entities } = scope.checker;
  const rating = entity.form === "feature" ? ratingOf(entity.word, scope) : undefined;
  const stat = rating === undefined ? entity : entities.lookup(rating);
  if (!isA(stat, "stat")) {
    fault(
      scope,
      entry.span,
      "takes-no-value",
      `${entity.name} is held or not, and takes no value.`,
      `Write just \`${entity.name}\`.`,
      entity.name,
    );
    return undefined;
  }
  const { per, shared: _, ...type } = scope.checker.stat(stat);
  const named = entry.index && entities.resolve(entry.index, ["feature"], per ?? "feature", scope.report);
  if (entry.index && !named) return undefined;
  const index = rating === undefined ? (named ?? (own?.word === per ? own : undefined)) : entity;
  if (index?.word !== per) {
    const message =
      per === undefined
        ? `There is only one ${stat.name}, not one for each of something.`
        : `${stat.name} for which ${per}?`;
    const sample = entities.all("feature").find(({ word }) => word === per)?.name ?? "...";
    fault(
      scope,
      entry.span,
      per === undefined ? "not-indexed" : "needs-index",
      message,
      per === undefined ? "Leave out `for`." : `Write it as \`${stat.name} for ${sample}\`.`,
    );
    return undefined;
  }
  if (!entry.value && type.sort !== "flag" && type.sort !== "unknown") {
    fault(
      scope,
      entry.span,
      "needs-value",
      `${entity.name} needs a value.`,
      `Write \`${entity.name} =\` and ${describeType(type)}.`,
    );
    return undefined;
  }
  return { stat, index: index?.name, value: entry.value ? read(entry.value, type satisfies Type, scope) : YES };
}

const isSingle = ({ word }: Entity, { symbols: entities }: Checker): boolean =>
  word === "tactic" || entities.kind(word)?.line.single === true;

function hold(build: Build, feature: Entity, checker: Checker): void {
  const single = isSingle(feature, checker);
  build.features = build.features.filter(
    (name) => name !== feature.name && !(single && checker.symbols.lookup(name)?.word === feature.word),
  );
  build.features.push(feature.name);
}

function assign(build: Build, value: Build["values"][number]): void {
  build.values = [...build.values.filter(({ stat, index }) => stat !== value.stat || index !== value.index), value];
}

type Made = Pick<Creature, "build" | "choices" | "requires"> & Partial<Pick<CastMember, "name" | "from" | "listed">>;

/** A creature holds a feature once, has one figure for a stat, and holds one of some kinds. */
function warnOfRepeats(found: readonly { entry: EntrySyntax; entity: Entity }[], { checker, report }: Scope): void {
  const seen = new Map<string, Entity>();
  for (const { entry, entity } of found) {
    const isHeld = entity.form === "feature" && !entry.value;
    const single = isHeld && isSingle(entity, checker);
    const slot = single ? `kind ${entity.word}` : `${isHeld} ${entity.name} ${keyOf(entry.index?.text ?? "")}`;
    const earlier = seen.get(slot);
    seen.set(slot, entity);
    if (!earlier || entity.form === "creature") continue;
    const [message, hint] =
      earlier !== entity
        ? [`${entity.name} takes the place of ${earlier.name}: a creature has one ${entity.word}.`, "Leave one out."]
        : isHeld
          ? [`${entity.name} is listed twice, and counts once.`, "To count several, use a track: `track Spares: 2`."]
          : [`${entity.name} is given twice, and the last counts.`, "Leave one out."];
    report.warn(entry.span, "listed-twice", message, hint);
  }
}

/** A feature that is given to a family makes one of its choices of that kind. */
function settleChoice(made: Made, kind: string): void {
  const at = made.choices.findIndex(
    ({ stat, from }) => stat === undefined && from.of === "features" && from.kind === kind,
  );
  if (at < 0) return;
  const { standIn } = made.choices.splice(at, 1)[0]!;
  if (!made.choices.some((choice) => choice.standIn === standIn))
    made.build.features = made.build.features.filter((name) => name !== standIn);
}

/** A creature that is named is a starting point: the other entries apply over it, wherever they stand. */
export function checkBuild(entries: readonly EntrySyntax[], scope: Scope, strict: boolean): Made {
  const { checker, report, roster } = scope;
  const { symbols: entities } = checker;
  const made: Made = { build: { features: [], values: [] }, choices: [], requires: [] };
  const startFrom = (
    { name, build }: Pick<Creature, "name" | "build">,
    at: EntrySyntax,
    origin: Partial<Made>,
  ): void => {
    if (made.name === undefined) Object.assign(made, { name }, origin);
    else
      report.warn(
        at.span,
        "several-creatures",
        `${made.name} and ${name} are joined into one creature, in which ${name}'s figures win.`,
        `For two creatures, list them in an encounter without brackets: \`${made.name}, ${name} vs ...\`.`,
      );
    for (const feature of build.features) hold(made.build, known(entities.lookup(feature)), checker);
    for (const value of build.values) assign(made.build, value);
  };
  let hasCreature = false;
  const found = entries.flatMap((entry) => {
    const namesake = entities.lookup(entry.name.text);
    const isPart = entry.value !== undefined || (hasCreature && namesake?.form === "feature");
    const listed = isPart ? undefined : roster?.resolve(entry.name, namesake, report);
    if (listed) {
      startFrom(listed, entry, { listed: roster?.members.indexOf(listed) });
      hasCreature = true;
      return [];
    }
    const name = { ...entry.name, text: (namesake ? undefined : nameInRules(entry.name.text)) ?? entry.name.text };
    const [forms, what] = [["creature", "feature", "stat"] as const, "creature, feature or stat"];
    const entity = entities.lookupFuzzy(name.text)
      ? entities.resolve(name, forms, what, report, strict)
      : report.unknown(name, what, () => [
          ...entities.names(...forms),
          ...(roster?.members ?? []).map((one) => one.name),
        ]);
    hasCreature ||= entity?.form === "creature";
    return entity && (!entity.removed || entity.form === "creature") ? [{ entry, entity }] : [];
  });
  warnOfRepeats(found, scope);
  for (const { entry, entity } of found) {
    if (!isA(entity, "creature")) continue;
    const base = creatureOf(entity, checker);
    startFrom(base, entry, { from: base.name });
    made.choices.push(...base.choices);
    made.requires.push(...base.requires);
  }
  for (const { entry, entity } of found) {
    const plain = !entry.value && !entry.index;
    if (entity.form === "creature" && plain) continue;
    if (entity.word === "rule" || entity.word === "threshold") {
      fault(
        scope,
        entry.span,
        "wrong-sort",
        `${entity.name} is a ${entity.word}, which a creature cannot be given.`,
        entity.word === "rule" ? "A rule always applies." : "Set what its condition reads instead.",
      );
    } else if (entity.form === "feature" && plain) {
      settleChoice(made, entity.word);
      hold(made.build, entity, checker);
      made.choices = made.choices.map((choice) =>
        choice.standIn === entity.name ? { ...choice, standIn: undefined } : choice,
      );
    } else {
      const setting = checkSetting(entry, entity, scope);
      if (!setting) continue;
      const { stat, index, value } = setting;
      if (checker.stat(stat).shared && stat.word !== "track")
        fault(
          scope,
          entry.span,
          "modifies-shared",
          `${stat.name} is shared, not a creature's own.`,
          `Change it with \`change ${stat.word} ${stat.name}: ...\`.`,
        );
      assign(made.build, { stat: stat.name, index, value, span: entry.span });
      made.choices = made.choices.filter((choice) => choice.stat !== stat.name);
    }
  }
  return made;
}

/** `choose Speed from 1 to 4`. The creature as it stands takes the first of each. */
function addChoice({ question, source, span }: LineOf<"choose">, made: Made, scope: Scope): void {
  if (!source) {
    fault(scope, span, "empty-block", "There is nothing to choose from.", "Write it as `choose Speed from 1 to 4`.");
    return;
  }
  const { symbols: entities } = scope.checker;
  const { group, type } = checkSource(source, scope);
  const first =
    group.of === "features"
      ? entities.all("feature").find(({ word, removed }) => word === group.kind && !removed)
      : undefined;
  if (first && entities.lookup(question.text)?.form !== "stat") {
    const isFixed =
      made.build.features.includes(first.name) && !made.choices.some(({ standIn }) => standIn === first.name);
    hold(made.build, first, scope.checker);
    made.choices.push({ from: group, standIn: isFixed ? undefined : first.name });
    return;
  }
  const stat = entities.resolve(question, ["stat"], "stat", scope.report);
  if (!isA(stat, "stat")) return;
  const value: Formula =
    group.of === "numbers" ? group.from : first ? { op: "feature", name: first.name } : { op: "none" };
  if (scope.checker.stat(stat).per !== undefined)
    fault(
      scope,
      question.span,
      "needs-index",
      `A creature has several of ${stat.name}, so a family cannot choose it.`,
      "Choose a stat without `per`.",
    );
  assign(made.build, {
    stat: stat.name,
    value: coerce({ ...type, formula: value }, scope.checker.stat(stat), scope, span),
    span,
  });
  made.choices = [...made.choices.filter((choice) => choice.stat !== stat.name), { stat: stat.name, from: group }];
}

function checkCreature({ name, span, body }: EntityOf<"creature">, checker: Checker): Creature {
  const scope = ownScope(checker);
  const made = checkBuild(
    body.flatMap((line: Line) => (line.form === "entries" ? line.entries : [])),
    scope,
    false,
  );
  for (const line of body) {
    if (line.form === "choose") addChoice(line, made, scope);
    else if (line.form === "require") made.requires.push(checkRequirement(line, scope));
    else if (line.form !== "entries" && line.form !== "text") misplaced(line, "creature", checker.report);
  }
  const { build, choices, requires } = made;
  return { build, choices, requires, name, text: textIn(body), span };
}

const creatures = new WeakMap<Entity, () => Creature>();

export function creatureOf(entity: EntityOf<"creature">, checker: Checker): Creature {
  const { name, span } = entity;
  const blank: Creature = { name, span, build: { features: [], values: [] }, choices: [], requires: [] };
  const get = creatures.get(entity) ?? checker.lazy(name, span, blank, () => checkCreature(entity, checker));
  creatures.set(entity, get);
  return get();
}

/** Tells namesakes apart: Bandit 1, Bandit 2. A number is passed over if that name is someone else's. */
export function numbered(cast: readonly CastMember[]): CastMember[] {
  const totals = new Map<string, number>();
  for (const { name } of cast) totals.set(keyOf(name), (totals.get(keyOf(name)) ?? 0) + 1);
  const lastNumbers = new Map<string, number>();
  return cast.map((member) => {
    const key = keyOf(member.name);
    if (totals.get(key) === 1) return member;
    let number = (lastNumbers.get(key) ?? 0) + 1;
    while (totals.has(`${key} ${number}`)) number++;
    lastNumbers.set(key, number);
    return { ...member, name: `${member.name} ${number}` };
  });
}

export function checkSides(
  sides: readonly (readonly CastEntrySyntax[])[],
  scope: Scope,
  strict: boolean,
): CastMember[] {
  let size = 0;
  const cast = sides.flatMap((troops, side) =>
    troops.flatMap(({ count, entries }): CastMember[] => {
      const { name, build, from, listed, choices } = checkBuild(entries, scope, strict);
      size += count;
      if (count > 0 && size <= LIMITS.creatures)
        return Array.from({ length: count }, () => ({
          name: name ?? build.features[0] ?? "Fighter",
          side: side + 1,
          build,
          from,
          listed,
          family: choices.length > 0 || undefined,
        }));
      const code = count > 0 ? "limit-creatures" : "no-creatures";
      const message =
        count > 0 ? `That is more creatures than the limit of ${LIMITS.creatures}.` : "That is no creatures at all.";
      scope.report.error(entries[0]?.span, code, message, `Give a number from 1 to ${LIMITS.creatures}.`);
      return [];
    }),
  );
  return numbered(cast);
}
