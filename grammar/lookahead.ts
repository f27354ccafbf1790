import { type ILookaheadStrategy, LLkLookaheadStrategy } from "chevrotain";

type Alternation = Parameters<ILookaheadStrategy["buildLookaheadForAlternation"]>[0];
type Optional = Parameters<ILookaheadStrategy["buildLookaheadForOptional"]>[0];

function onFirstUse<Args extends unknown[], Result>(build: () => (...args: Args) => Result): (...args: Args) => Result {
  let built: ((...args: Args) => Result) | undefined;
  return function (this: unknown, ...args) {
    return (built ??= build()).apply(this, args);
  };
}

/** Builds each lookahead function on first use, which saves start-up time: a short command needs few of them. */
export class LazyLookahead extends LLkLookaheadStrategy {
  override buildLookaheadForAlternation(options: Alternation) {
    return onFirstUse(() => super.buildLookaheadForAlternation(options));
  }

  override buildLookaheadForOptional(options: Optional) {
    return onFirstUse(() => super.buildLookaheadForOptional(options));
  }
}
