import { type ILookaheadStrategy, LLkLookaheadStrategy } from "chevrotain";

type Alternation = Parameters<ILookaheadStrategy["buildLookaheadForAlternation"]>[0];
type Optional = Parameters<ILookaheadStrategy["buildLookaheadForOptional"]>[0];

function onFirstUse<Given extends unknown[], Result>(
  build: () => (...given: Given) => Result,
): (...given: Given) => Result {
  let built: ((...given: Given) => Result) | undefined;
  return function (this: unknown, ...given) {
    return (built ??= build()).apply(this, given);
  };
}

/** Works out each decision of the grammar when a line first needs it: a short command needs few of them. */
export class LazyLookahead extends LLkLookaheadStrategy {
  override buildLookaheadForAlternation(options: Alternation) {
    return onFirstUse(() => super.buildLookaheadForAlternation(options));
  }

  override buildLookaheadForOptional(options: Optional) {
    return onFirstUse(() => super.buildLookaheadForOptional(options));
  }
}
