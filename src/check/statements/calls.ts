// Calls of happenings: `Attack by me on actor with Disadvantage`.
import type { CallSyntax, EntrySyntax, Name } from "../../../grammar/index.ts";
import type { Call } from "../../graph/index.ts";
import { keyOf, rewrite } from "../../syntax/index.ts";
import { listed } from "../../util/index.ts";
import { checkName } from "../expressions/names.ts";
import { findInflected, type Report, quoteName } from "../report.ts";
import type { Scope, Shape } from "../scope.ts";
import { isA } from "../symbols.ts";
import { coerce, checkAs, checkOptionalAs, YES } from "../types.ts";

export function resolveHappening(name: Name, scope: Scope, what = "test, action, table or event"): Shape | undefined {
  const [container] = scope.checker.symbols.lookupFuzzy(name.text)
    ? []
    : scope.checker.symbols.happeningsWithPart(name.text, "roll", "value", "outcome");
  if (container)
    return scope.report.error(
      name.span,
      "value-elsewhere",
      `${name.text} is a part of ${container.name}, not a happening of its own.`,
      `Name ${container.name} here, and read ${name.text} inside it.`,
      rewrite(name.span, quoteName(container.name)),
    );
  const entity = scope.checker.symbols.resolve(name, ["happening"], what, scope.report, scope.findInCast !== undefined);
  return isA(entity, "happening") ? scope.checker.shape(entity) : undefined;
}

/** Resolves the event after `per`, `each`, `for` or `until`, and returns its name. */
export function resolvePeriod(name: Name, scope: Scope): string {
  const { symbols } = scope.checker;
  if (symbols.lookupFuzzy(name.text)) return resolveHappening(name, scope, "event")?.name ?? name.text;
  scope.report.unknown(
    name,
    "event",
    () => symbols.names("happening"),
    `Any event can be a period of time. Declare one with \`event ${name.text}\`.`,
  );
  return name.text;
}

function addEntry({ name, value, index }: EntrySyntax, call: Call, shape: Shape, scope: Scope): void {
  const { symbols } = scope.checker;
  if (index)
    return scope.report.error(index.span, "not-indexed", "Values and tags do not go with `for`.", "Leave it out.");
  const part = findInflected(shape.parts, name.text);
  if (part?.line.form === "value") {
    scope.report.warnIfRespelled(name, part.name);
    scope.listener?.onPart(name, shape, "parts");
    const type = part.get();
    const passed = value
      ? checkAs(value, type, scope)
      : type.sort === "flag" && !scope.shape?.parts.has(keyOf(name.text))
        ? YES
        : coerce(checkName(name, scope), type, scope, name.span);
    call.values.push({ name: part.name, value: passed });
    return;
  }
  const tag = symbols.lookupFuzzy(name.text, ["tag", "happening"]);
  if (tag?.form === "tag" || tag?.form === "happening") {
    if (symbols.checkUse(tag, name, scope.report, scope.findInCast !== undefined))
      call.tags.push({ name: tag.name, if: checkOptionalAs(value, "flag", scope) });
    return;
  }
  const values = [...shape.parts.values()].filter(({ line }) => line.form === "value").map(({ name }) => name);
  const others = symbols.happeningsWithPart(name.text, "value").map((happening) => happening.name);
  const advice = value
    ? `${shape.name} has ${values.length > 0 ? values.join(", ") : "no values"}.${others.length > 0 ? ` ${name.text} belongs to ${listed(others, "and", 4)}. To change a track directly, write \`add\` or \`subtract\`.` : ""}`
    : `If it is a new tag, declare it with \`tag ${name.text}\`.`;
  scope.report.unknown(
    name,
    value ? `value of ${shape.name}` : "tag",
    () => [...values, ...symbols.names("tag")],
    advice,
  );
}

/** Warns where two entries give a value to one name, since only the last is used. */
export function warnOfRepeatedValues(entries: readonly EntrySyntax[], report: Report): void {
  const seen = new Set<string>();
  for (const { name, span } of entries.filter(({ value }) => value)) {
    if (seen.has(keyOf(name.text)))
      report.warn(span, "listed-twice", `${name.text} is given twice, and the last counts.`, "Leave one out.");
    seen.add(keyOf(name.text));
  }
}

/** Checks only what the line says. An actor or a target that is left out stays undefined. */
export function checkCall({ by, on, entries }: CallSyntax, shape: Shape, scope: Scope): Call {
  const call: Call = {
    happening: shape.name,
    actor: checkOptionalAs(by, "creature", scope),
    target: checkOptionalAs(on, "creature", scope),
    tags: [],
    values: [],
  };
  for (const entry of entries) addEntry(entry, call, shape, scope);
  warnOfRepeatedValues(entries, scope.report);
  return call;
}

/** A nested `do` without `by` keeps the actor, and without `on` the target too. */
export function checkNestedCall(syntax: CallSyntax, shape: Shape, scope: Scope): Call {
  const call = checkCall(syntax, shape, scope);
  if (call.actor) return call;
  // An impersonal event such as a Round has no actor to keep, so in a hook on one the holder acts.
  const actor = scope.timing && scope.shape?.impersonal && scope.me ? scope.me : ({ op: "actor" } as const);
  if (!scope.findInCast) return { ...call, actor, target: call.target ?? { op: "target" } };
  return shape.entity?.line.sort === "event" ? call : { ...call, actor: scope.findInCast()?.formula };
}
