// Lets a RulesError cross from a worker with its diagnostics. Both ends import this.
import { transferHandlers } from "comlink";
import { type Diagnostic, RulesError } from "../engine/page.ts";

/** By diagnostic code, hints that replace those worded for the command line. */
const PAGE_HINTS = new Map([
  ["limit-family", "Look for its strongest builds instead, or narrow its choices."],
  ["never-ends", "Look for a `repeat` or a `then do` that nothing stops."],
  ["no-fight", "Put `extends fights` at the top of the game."],
  ["no-happening", "Empty the With field, or pick a test or an action."],
]);

export function withPageHint(diagnostic: Diagnostic): Diagnostic {
  const sentences = diagnostic.hint.split(/(?<=[.?]) /).filter((one) => !/ (?:-r\b|--[a-z])/.test(one));
  return { ...diagnostic, hint: PAGE_HINTS.get(diagnostic.code) ?? sentences.join(" ") };
}

const defaultHandler = transferHandlers.get("throw")!;

transferHandlers.set("throw", {
  ...defaultHandler,
  serialize: (thrown: { value: unknown }) =>
    thrown.value instanceof RulesError
      ? [{ diagnostics: thrown.value.diagnostics }, []]
      : defaultHandler.serialize(thrown),
  deserialize(sent: { diagnostics?: Diagnostic[] }) {
    if (sent.diagnostics) throw new RulesError(sent.diagnostics.map(withPageHint));
    return defaultHandler.deserialize(sent);
  },
});
