// Checks builds: the lists of entries that make a creature, such as `Dwarf, Berserker, Mastered for Spear, Hit Points =
// 2`.
import type { EntrySyntax, Line, LineOf, CastEntrySyntax } from "../../../grammar/index.ts";
import type { Build, CastMember, Creature, Formula } from "../../graph/index.ts";
import { keyOf } from "../../syntax/index.ts";
import { known, LIMITS } from "../../util/index.ts";
import { checkOptionSource } from "../expressions/groups.ts";
import { nameInRules } from "../requests/roster.ts";
import { type Checker, ownScope, type Scope, type Type } from "../scope.ts";
import { checkRequirement } from "../statements/gates.ts";
import { reportMisplaced } from "../statements/placement.ts";
import { type Entity, type EntityOf, isA } from "../symbols.ts";
import { coerce, reportError, ratingOf, checkAs, describeType, number, YES } from "../types.ts";
import { isOwnRule } from "./own-rules.ts";
import { textIn } from "./text.ts";

interface StatSetting {
  stat: EntityOf<"stat">;
  index?: string;
  value: Formula;
}

/** The stat and the index that an entry names. `own` is the index if none is written. */
function checkSettingName(
  entry: EntrySyntax,
  entity: Entity,
  scope: Scope,
  own?: Entity,
): Omit<StatSetting, "value"> | undefined {
  const { symbols } = scope.checker;
  const rating = entity.form === "feature" ? ratingOf(entity.word, scope) : undefined;
  const stat = rating === undefined ? entity : symbols.lookup(rating);
  if (!isA(stat, "stat")) {
    reportError(
      scope,
      entry.span,
      "takes-no-value",
      `${entity.name} is held or not, and takes no value.`,
      `Write just \`${entity.name}\`.`,
      entity.name,
    );
    return undefined;
  }
  const { per } = scope.checker.stat(stat);
  const named = entry.index && symbols.resolve(entry.index, ["feature"], per ?? "feature", scope.report);
  if (entry.index && !named) return undefined;
  const index = rating === undefined ? (named ?? (own?.word === per ? own : undefined)) : entity;
  if (index?.word !== per) {
    const message =
      per === undefined
        ? `There is only one ${stat.name}, not one for each of something.`
        : `${stat.name} for which ${per}?`;
    const sample = symbols.all("feature").find(({ word }) => word === per)?.name ?? "...";
    reportError(
      scope,
      entry.span,
      per === undefined ? "not-indexed" : "needs-index",
      message,
      per === undefined ? "Leave out `for`." : `Write it as \`${stat.name} for ${sample}\`.`,
    );
    return undefined;
  }
  return { stat, index: index?.name };
}

/** `Speed = 30`, `Mastered for Spear`, or `Armor = 2` where Armor is of a rated kind. */
export function checkSetting(entry: EntrySyntax, entity: Entity, scope: Scope, own?: Entity): StatSetting | undefined {
  const named = checkSettingName(entry, entity, scope, own);
  if (!named) return undefined;
  const { per: _per, shared: _shared, ...type } = scope.checker.stat(named.stat);
  if (!entry.value && type.sort !== "flag" && type.sort !== "unknown") {
    reportError(
      scope,
      entry.span,
      "needs-value",
      `${entity.name} needs a value.`,
      `Write \`${entity.name} =\` and ${describeType(type)}.`,
    );
    return undefined;
  }
  return { ...named, value: entry.value ? checkAs(entry.value, type satisfies Type, scope) : YES };
}

const isSingle = ({ word }: Entity, { symbols }: Checker): boolean =>
  word === "tactic" || symbols.kind(word)?.line.single === true;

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

type CheckedBuild = Pick<Creature, "build" | "choices" | "requires"> &
  Partial<Pick<CastMember, "name" | "from" | "listed">>;

/** Warns of an entry that repeats or displaces another: a feature, a stat's value, or a kind held one at a time. */
function warnOfRepeatedEntries(
  found: readonly { entry: EntrySyntax; entity: Entity }[],
  { checker, report }: Scope,
): void {
  const seen = new Map<string, Entity>();
  for (const { entry, entity } of found) {
    const isHeld = entity.form === "feature" && !entry.value;
    const single = isHeld && isSingle(entity, checker);
    const place = single ? `kind ${entity.word}` : `${isHeld} ${entity.name} ${keyOf(entry.index?.text ?? "")}`;
    // A later file that gives another figure, under `change creature`, means to.
    const key = `${entry.span.file} ${place}`;
    const earlier = seen.get(key);
    seen.set(key, entity);
    if (!earlier || entity.form === "creature" || (isHeld && checker.symbols.kind(entity.word)?.line.several)) continue;
    const [message, hint] =
      earlier !== entity
        ? [`${entity.name} takes the place of ${earlier.name}: a creature has one ${entity.word}.`, "Leave one out."]
        : isHeld
          ? [
              `${entity.name} is listed twice, and counts once.`,
              `To count them, write \`change kind ${entity.word}, several at a time\`.`,
            ]
          : [`${entity.name} is given twice, and the last counts.`, "Leave one out."];
    report.warn(entry.span, "listed-twice", message, hint);
  }
}

const choicesBesides = ({ choices }: CheckedBuild, { stat, index }: { stat: string; index?: string }) =>
  choices.filter((choice) => choice.stat !== stat || choice.index !== index);

/** Giving a family a feature settles one of its open choices of that kind. */
function settleChoice(checked: CheckedBuild, kind: string): void {
  const at = checked.choices.findIndex(
    ({ stat, from }) => stat === undefined && from.of === "features" && from.kind === kind,
  );
  if (at < 0) return;
  const { count = 1 } = checked.choices[at]!;
  if (count > 1) return void (checked.choices[at] = { ...checked.choices[at]!, count: count - 1 });
  const { standIn } = checked.choices.splice(at, 1)[0]!;
  if (!checked.choices.some((choice) => choice.standIn === standIn))
    checked.build.features = checked.build.features.filter((name) => name !== standIn);
}

/**
 * An entry that names a creature is the starting point, wherever it stands, and the other entries apply over it. With
 * `strict`, a removed name is always an error.
 */
export function checkBuild(entries: readonly EntrySyntax[], scope: Scope, strict: boolean): CheckedBuild {
  const { checker, report, roster } = scope;
  const { symbols } = checker;
  const checked: CheckedBuild = { build: { features: [], values: [] }, choices: [], requires: [] };
  const startFrom = (
    { name, build }: Pick<Creature, "name" | "build">,
    at: EntrySyntax,
    origin: Partial<CheckedBuild>,
  ): void => {
    if (checked.name === undefined) Object.assign(checked, { name }, origin);
    else
      report.warn(
        at.span,
        "several-creatures",
        `${checked.name} and ${name} are joined into one creature, in which ${name}'s figures win.`,
        `For two creatures, list them in an encounter without brackets: \`${checked.name}, ${name} vs ...\`.`,
      );
    for (const feature of build.features) hold(checked.build, known(symbols.lookup(feature)), checker);
    for (const value of build.values) assign(checked.build, value);
  };
  let hasCreature = false;
  const found = entries.flatMap((entry) => {
    const namesake = symbols.lookup(entry.name.text);
    const isPart = entry.value !== undefined || (hasCreature && namesake?.form === "feature");
    const listed = isPart ? undefined : roster?.resolve(entry.name, namesake, report);
    if (listed) {
      startFrom(listed, entry, { listed: roster?.members.indexOf(listed) });
      hasCreature = true;
      return [];
    }
    const name = { ...entry.name, text: (namesake ? undefined : nameInRules(entry.name.text)) ?? entry.name.text };
    const forms = ["creature", "feature", "stat"] as const;
    const what = "creature, feature or stat";
    const entity = symbols.lookupFuzzy(name.text)
      ? symbols.resolve(name, forms, what, report, strict)
      : report.unknown(name, what, () => [
          ...symbols.names(...forms),
          ...(roster?.members ?? []).map((member) => member.name),
        ]);
    hasCreature ||= entity?.form === "creature";
    return entity && (!entity.removed || entity.form === "creature") ? [{ entry, entity }] : [];
  });
  warnOfRepeatedEntries(found, scope);
  for (const { entry, entity } of found) {
    if (!isA(entity, "creature")) continue;
    const base = creatureOf(entity, checker);
    startFrom(base, entry, { from: base.name });
    checked.choices.push(...base.choices);
    checked.requires.push(...base.requires);
  }
  for (const { entry, entity } of found) {
    const plain = !entry.value && !entry.index;
    if (entity.form === "creature" && plain) continue;
    if (entity.word === "rule" || entity.word === "threshold") {
      reportError(
        scope,
        entry.span,
        "wrong-sort",
        `${entity.name} is a ${entity.word}, which a creature cannot be given.`,
        entity.word === "rule" ? "A rule always applies." : "Set what its condition reads instead.",
      );
    } else if (entity.form === "feature" && plain && symbols.kind(entity.word)?.line.several) {
      const stat = known(ratingOf(entity.word, scope));
      const earlier = checked.build.values.find((one) => one.stat === stat && one.index === entity.name)?.value;
      const value: Formula = earlier ? { op: "arithmetic", operator: "+", left: earlier, right: number(1) } : number(1);
      settleChoice(checked, entity.word);
      assign(checked.build, { stat, index: entity.name, value, span: entry.span });
    } else if (entity.form === "feature" && plain) {
      settleChoice(checked, entity.word);
      hold(checked.build, entity, checker);
      checked.choices = checked.choices.map((choice) =>
        choice.standIn === entity.name ? { ...choice, standIn: undefined } : choice,
      );
    } else {
      const setting = checkSetting(entry, entity, scope);
      if (!setting) continue;
      const { stat, index, value } = setting;
      if (checker.stat(stat).shared && stat.word !== "track")
        reportError(
          scope,
          entry.span,
          "modifies-shared",
          `${stat.name} is shared, not a creature's own.`,
          `Change it with \`change ${stat.word} ${stat.name}: ...\`.`,
        );
      assign(checked.build, { stat: stat.name, index, value, span: entry.span });
      checked.choices = choicesBesides(checked, { stat: stat.name, index });
    }
  }
  return checked;
}

/**
 * Checks `choose Speed from 1 to 4`. The build takes the first option, so that the family can be played as it stands.
 */
function addChoice(
  { question, index, source, count, span }: LineOf<"choose">,
  checked: CheckedBuild,
  scope: Scope,
): void {
  if (!source) {
    reportError(
      scope,
      span,
      "empty-block",
      "There is nothing to choose from.",
      "Write it as `choose Speed from 1 to 4`.",
    );
    return;
  }
  const { symbols } = scope.checker;
  const { group, type } = checkOptionSource(source, scope);
  if (count !== undefined) {
    if (group.of === "features" && count > 0 && !symbols.kind(group.kind)?.line.single)
      checked.choices.push({ from: group, count });
    else
      reportError(
        scope,
        span,
        "wrong-type",
        "Several different ones can be chosen only from a kind of which a creature can hold several.",
        "Write it as `choose 3 different from traits`.",
      );
    return;
  }
  const first =
    group.of === "features"
      ? symbols.all("feature").find(({ word, removed }) => word === group.kind && !removed)
      : undefined;
  if (first && symbols.lookup(question.text)?.form !== "stat") {
    const isFixed =
      checked.build.features.includes(first.name) && !checked.choices.some(({ standIn }) => standIn === first.name);
    hold(checked.build, first, scope.checker);
    checked.choices.push({ from: group, standIn: isFixed ? undefined : first.name });
    return;
  }
  const named = symbols.lookup(question.text);
  const isRated = named?.form === "feature" && ratingOf(named.word, scope) !== undefined;
  const entity = isRated ? named : symbols.resolve(question, ["stat"], "stat", scope.report);
  const setting = entity && checkSettingName({ name: question, index, span: question.span }, entity, scope);
  if (!setting) return;
  const chosen = { stat: setting.stat.name, index: setting.index };
  const value: Formula =
    group.of === "numbers" ? group.from : first ? { op: "feature", name: first.name } : { op: "none" };
  assign(checked.build, {
    ...chosen,
    value: coerce({ ...type, formula: value }, scope.checker.stat(setting.stat), scope, span),
    span,
  });
  checked.choices = [...choicesBesides(checked, chosen), { ...chosen, from: group }];
}

function checkCreature(entity: EntityOf<"creature">, checker: Checker): Creature {
  const { name, span, body } = entity;
  const scope = ownScope(checker, {
    chosen: body.flatMap((line) => (line.form === "choose" ? [line.question.text] : [])),
  });
  const checked = checkBuild(
    body.flatMap((line: Line) => (line.form === "entries" ? line.entries : [])),
    scope,
    false,
  );
  for (const line of body) {
    if (line.form === "choose") addChoice(line, checked, scope);
    else if (line.form === "require") checked.requires.push(checkRequirement(line, scope));
    else if (line.form !== "entries" && line.form !== "text" && !isOwnRule(line))
      reportMisplaced(line, "creature", checker.report);
  }
  if (checker.ownFeatures.has(entity)) hold(checked.build, entity, checker);
  const { build, choices, requires } = checked;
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

/** Numbers the creatures that share a name: Bandit 1, Bandit 2. A number is skipped if another has that name. */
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
  const cast = sides.flatMap((castEntries, side) =>
    castEntries.flatMap(({ count, entries }): CastMember[] => {
      const { name, build, from, listed, choices } = checkBuild(entries, scope, strict);
      size += count;
      if ((count > 0 || castEntries.some((other) => other.count > 0)) && size <= LIMITS.creatures)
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
        count > 0
          ? `That is more creatures than the limit of ${LIMITS.creatures}.`
          : "That leaves no creatures at all on this side.";
      scope.report.error(entries[0]?.span, code, message, `Give a number from 1 to ${LIMITS.creatures}.`);
      return [];
    }),
  );
  return numbered(cast);
}
