// The first screen's chart: the game as written against the rules in play.
import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { showRules } from "../navigation.ts";
import { asWritten } from "../project/files.ts";
import { game, goodRules, isBroken, ownFiles, setup } from "../state.ts";
import { Button } from "../ui/controls.tsx";
import { Comparing, type Pair } from "./comparing.tsx";
import { rulesText } from "./question.ts";

/** It is worked out again after every edit. */
const LIGHT = { runs: 1000 };

const pair = computed<Pair | undefined>(() => {
  const sources = goodRules.value?.sources;
  if (!sources?.some(({ name }) => name === game.peek())) return undefined;
  return {
    before: { sources: asWritten(ownFiles.peek(), game.peek()), options: {} },
    after: { sources, options: setup.peek().options },
    names: ["the game as written", "your rules"],
    question: `${rulesText({ sources, options: goodRules.peek()?.options ?? [] })}, against the game as written.`,
  };
});

const SAME = (
  <div class="card row spread">
    <p>No single roll has changed.</p>
    <Button small onClick={() => showRules("shelf")}>
      Pick a house rule
    </Button>
  </div>
);

export const ChangesPane = (): JSX.Element => (
  <Comparing
    view="changes"
    title="Before and after"
    about="What your rules do to the odds. It follows as you type, tick or switch."
    pair={pair}
    effort={LIGHT}
    most={4}
    isBroken={isBroken}
    same={SAME}
  />
);
