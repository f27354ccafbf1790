// Any two rulesets: each is a game as written, as this project plays it, or with one house rule.
import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { asWritten, findFile, gameChoices, labelOf, setupOf, shelfFor, stackOf, titleOf } from "../model/files.ts";
import { game, ownFiles, project, setups } from "../state/project.ts";
import { type Choice, Select } from "../ui/controls.tsx";
import { ComparisonPane } from "./comparison-pane.tsx";
import { type ComparedPair, MainRollsTask } from "./main-rolls.ts";
import { formFor } from "./pane-parts.tsx";
import type { VariantSources } from "./variants.ts";

const WRITTEN = "(written)";
const OURS = "(ours)";

interface RulesChoice {
  game: string;
  /** `WRITTEN`, `OURS` or a house rule. */
  way: string;
}

const [form, fill] = formFor("compare", () => ({
  first: { game: game.value, way: WRITTEN },
  second: { game: game.value, way: OURS },
}));

function houseRuleChoices(choice: RulesChoice): Choice[] {
  const shelf = shelfFor({ ...project.value, game: choice.game });
  return [
    { value: WRITTEN, label: "as written" },
    { value: OURS, label: "with your rules" },
    ...shelf.map((file) => ({ value: file.name, label: `with ${labelOf(file, shelf)}`, group: "One house rule" })),
  ];
}

function rulesOf(choice: RulesChoice): VariantSources {
  const own = ownFiles.value;
  if (choice.way === WRITTEN) return { sources: asWritten(own, choice.game), options: {} };
  const { houseRules, options } =
    choice.way === OURS ? setupOf({ setups: setups.value }, choice.game) : { houseRules: [choice.way], options: {} };
  return { sources: stackOf(own, [choice.game, ...houseRules]), options };
}

function nameOf(choice: RulesChoice): string {
  const title = (name: string): string => titleOf(findFile(ownFiles.value, name) ?? { name, text: "" });
  return `${title(choice.game)} ${choice.way === WRITTEN ? "as written" : `with ${choice.way === OURS ? "your rules" : title(choice.way)}`}`;
}

function RulesFields({ which, legend }: { which: "first" | "second"; legend: string }): JSX.Element {
  const choice = form.value[which];
  return (
    <fieldset class="card column" aria-label={legend}>
      <Select
        label={legend}
        value={choice.game}
        choices={gameChoices(project.value)}
        onChange={(name) => fill({ [which]: { game: name, way: WRITTEN } })}
      />
      <Select
        label="Played"
        value={choice.way}
        choices={houseRuleChoices(choice)}
        onChange={(way) => fill({ [which]: { ...choice, way } })}
      />
    </fieldset>
  );
}

const pair = computed<ComparedPair>(() => {
  const { first, second } = form.value;
  return { before: rulesOf(first), after: rulesOf(second), names: [nameOf(first), nameOf(second)] };
});

const quick = new MainRollsTask();

export const ComparePane = (): JSX.Element => (
  <ComparisonPane
    view="compare"
    title="Compare"
    about="Two rulesets side by side, on whatever they share by name."
    pair={pair}
    quick={quick}
    effort={{}}
    most={15}
    same={<p class="card">No roll that they share differs.</p>}
  >
    <div class="sides">
      <RulesFields which="first" legend="First" />
      <RulesFields which="second" legend="Second" />
    </div>
  </ComparisonPane>
);
