// Lets a RulesError cross from a worker with its diagnostics. Both ends import this.
import { transferHandlers } from "comlink";
import { type Diagnostic, RulesError } from "../../src/syntax/diagnostic.ts";

const usual = transferHandlers.get("throw")!;

transferHandlers.set("throw", {
  ...usual,
  serialize: (thrown: { value: unknown }) =>
    thrown.value instanceof RulesError ? [{ diagnostics: thrown.value.diagnostics }, []] : usual.serialize(thrown),
  deserialize(sent: { diagnostics?: Diagnostic[] }) {
    if (sent.diagnostics) throw new RulesError(sent.diagnostics);
    return usual.deserialize(sent);
  },
});
