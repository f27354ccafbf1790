// The steps that bring creatures in: `summon`, `fight`, and `do` of an encounter.
import type { ArrivalSyntax, CastEntrySyntax, LineOf, Name, Span } from "../../../grammar/index.ts";
import { FIGHT, PARTY, type Step, type StepOf } from "../../graph/index.ts";
import { closest, keyOf } from "../../syntax/index.ts";
import { checkBuild } from "../declarations/builds.ts";
import { findInflected } from "../report.ts";
import { ownScope, type Scope } from "../scope.ts";
import { type EntityOf, isA } from "../symbols.ts";
import { checkOptionalAs, reportError, sourceText } from "../types.ts";

export const FOES = PARTY + 1;

/** A rolled count adds its roll to the scope's prelude. */
export function checkArrivals(
  arrivals: readonly ArrivalSyntax[],
  where: Pick<StepOf<"summon">, "by" | "side">,
  scope: Scope,
  span: Span,
): Step[] {
  const { checker, report, roster } = scope;
  return arrivals.flatMap(({ count: howMany, entries }): Step[] => {
    const count = checkOptionalAs(howMany, "number", scope);
    const [only] = entries;
    if (only && entries.length === 1 && !only.value && !roster) {
      const creature = checker.symbols.resolve(only.name, ["creature"], "creature", report);
      return creature && !creature.removed ? [{ do: "summon", creature: creature.name, count, ...where, span }] : [];
    }
    const { name, build } = checkBuild(entries, ownScope(checker, { report, roster }), roster !== undefined);
    return [{ do: "summon", creature: name ?? build.features[0] ?? "Fighter", build, count, ...where, span }];
  });
}

/** A count of 1 is left out, as it is when none is written. */
export const arrivalsOf = (side: readonly CastEntrySyntax[], span: Span): ArrivalSyntax[] =>
  side.map(({ count, entries }) => ({
    entries,
    count: count === 1 ? undefined : { form: "number", value: count, span },
  }));

export function fightCall(scope: Scope, span: Span): Step[] {
  const fight = scope.checker.symbols.lookup(FIGHT);
  if (isA(fight, "happening"))
    return [
      {
        do: "call",
        call: { happening: fight.name, tags: [], values: [] },
        inherits: !scope.timing && !scope.findInCast && scope.shape !== undefined,
        pays: false,
        queued: false,
        span,
      },
    ];
  reportError(
    scope,
    span,
    "no-fight",
    "These rules do not say how a fight goes.",
    "Start the file with `extends fights`, or with a game.",
  );
  return [];
}

export function checkFight({ arrivals, span }: LineOf<"fight">, scope: Scope): Step[] {
  const label = sourceText(scope, span).replace(/^f/, "F");
  return [
    {
      do: "encounter",
      label,
      steps: [...checkArrivals(arrivals, { side: FOES }, scope, span), ...fightCall(scope, span)],
      span,
    },
  ];
}

/** The encounter of a name, unless a happening has that name too. */
export function encounterNamed(name: string, { checker: { symbols } }: Scope): EntityOf<"encounter"> | undefined {
  if (symbols.lookupFuzzy(name, ["happening"])?.form === "happening") return undefined;
  const found = symbols.table("encounter").get(keyOf(name)) ?? findInflected(symbols.table("encounter"), name);
  return isA(found, "encounter") ? found : undefined;
}

/** Reports an unknown name after `do` that is nearer to an encounter than to any happening. Says whether it did. */
export function reportMisspeltEncounter(name: Name, { checker: { symbols }, report }: Scope): boolean {
  if (symbols.lookupFuzzy(name.text)) return false;
  const encounters = symbols.names("encounter");
  const meant = closest(name.text, [...symbols.names("happening"), ...encounters]);
  if (meant === undefined || !encounters.includes(meant)) return false;
  report.unknown(name, "encounter", () => encounters);
  return true;
}

/** Whoever is there takes the place of the encounter's own first side. */
export function encounterStep(
  { name, line, removed }: EntityOf<"encounter">,
  scope: Scope,
  span: Span,
): StepOf<"encounter">[] {
  if (removed) return [];
  const summons = line.sides
    .slice(1)
    .flatMap((side, index) =>
      checkArrivals(arrivalsOf(side, span), { side: FOES + index }, { ...scope, roster: undefined }, span),
    );
  return [{ do: "encounter", label: name, steps: [...summons, ...fightCall(scope, span)], span }];
}
