import type { CallSyntax as WrittenCall, EntrySyntax, Name } from "../../../grammar/index.ts";
import type { Call } from "../../graph/index.ts";
import { keyOf, rewrite } from "../../syntax/index.ts";
import { listed } from "../../util/index.ts";
import { checkName } from "../expressions/names.ts";
import { findInflected, type Report, quoteName } from "../report.ts";
import type { Scope, Shape } from "../scope.ts";
import { isA } from "../symbols.ts";
import { coerce, read, readIf, YES } from "../types.ts";

export function happeningNamed(name: Name, scope: Scope, what = "test, action, table or event"): Shape | undefined {
  const [home] = scope.checker.symbols.lookupFuzzy(name.text)
    ? []
    : scope.checker.symbols.happeningsWithPart(name.text, "roll", "value", "outcome");
  if (home)
    return scope.report.error(
      name.span,
      "value-elsewhere",
      `${name.text} is a part of ${home.name}, not a happening of its own.`,
      `Name ${home.name} here, and read ${name.text} inside it.`,
      rewrite(name.span, quoteName(home.name)),
    );
  const entity = scope.checker.symbols.resolve(name, ["happening"], what, scope.report, scope.findInCast !== undefined);
  return isA(entity, "happening") ? scope.checker.shape(entity) : undefined;
}

/** The event after `per`, `each`, `for` or `until`. */
export function periodNamed(name: Name, scope: Scope): string {
  const { symbols: entities } = scope.checker;
  if (entities.lookupFuzzy(name.text)) return happeningNamed(name, scope, "event")?.name ?? name.text;
  scope.report.unknown(
    name,
    "event",
    () => entities.names("happening"),
    `Any event can be a period of time. Declare one with \`event ${name.text}\`.`,
  );
  return name.text;
}

function addEntry({ name, value, index }: EntrySyntax, call: Call, shape: Shape, scope: Scope): void {
  const { symbols: entities } = scope.checker;
  if (index)
    return scope.report.error(index.span, "not-indexed", "Values and tags do not go with `for`.", "Leave it out.");
  const part = findInflected(shape.parts, name.text);
  if (part?.line.form === "value") {
    scope.report.warnIfRespelled(name, part.name);
    scope.listener?.onPart(name, shape, "parts");
    const type = part.get();
    const passed = value
      ? read(value, type, scope)
      : type.sort === "flag" && !scope.shape?.parts.has(keyOf(name.text))
        ? YES
        : coerce(checkName(name, scope), type, scope, name.span);
    call.values.push({ name: part.name, value: passed });
    return;
  }
  const tag = entities.lookupFuzzy(name.text, ["tag", "happening"]);
  if (tag?.form === "tag" || tag?.form === "happening") {
    if (entities.checkUse(tag, name, scope.report, scope.findInCast !== undefined))
      call.tags.push({ name: tag.name, if: readIf(value, "flag", scope) });
    return;
  }
  const values = [...shape.parts.values()].filter(({ line }) => line.form === "value").map((one) => one.name);
  const others = entities.happeningsWithPart(name.text, "value").map((one) => one.name);
  const advice = value
    ? `${shape.name} has ${values.length > 0 ? values.join(", ") : "no values"}.${others.length > 0 ? ` ${name.text} belongs to ${listed(others, "and", 4)}. To change a track directly, write \`add\` or \`subtract\`.` : ""}`
    : `If it is a new tag, declare it with \`tag ${name.text}\`.`;
  scope.report.unknown(
    name,
    value ? `value of ${shape.name}` : "tag",
    () => [...values, ...entities.names("tag")],
    advice,
  );
}

/** Of two figures for one name, only the last is used. */
export function warnOfSecondFigures(entries: readonly EntrySyntax[], report: Report): void {
  const seen = new Set<string>();
  for (const { name, span } of entries.filter(({ value }) => value)) {
    if (seen.has(keyOf(name.text)))
      report.warn(span, "listed-twice", `${name.text} is given twice, and the last counts.`, "Leave one out.");
    seen.add(keyOf(name.text));
  }
}

/** Only what the line itself says: who acts when it does not say is up to the caller. */
export function checkCall({ by, on, entries }: WrittenCall, shape: Shape, scope: Scope): Call {
  const call: Call = {
    happening: shape.name,
    actor: readIf(by, "creature", scope),
    target: readIf(on, "creature", scope),
    tags: [],
    values: [],
  };
  for (const entry of entries) addEntry(entry, call, shape, scope);
  warnOfSecondFigures(entries, scope.report);
  return call;
}

/** A nested `do` keeps the actor, and keeps the target unless `by` is given. */
export function checkNestedCall(written: WrittenCall, shape: Shape, scope: Scope): Call {
  const call = checkCall(written, shape, scope);
  if (call.actor) return call;
  // In a hook on a new round there is no actor to keep, and the holder is the one meant.
  const actor = scope.timing && scope.shape?.impersonal && scope.me ? scope.me : ({ op: "actor" } as const);
  if (!scope.findInCast) return { ...call, actor, target: call.target ?? { op: "target" } };
  return shape.entity?.line.sort === "event" ? call : { ...call, actor: scope.findInCast()?.formula };
}
