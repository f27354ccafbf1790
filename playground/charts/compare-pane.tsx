// Any two rulesets: each is a game as written, as this project plays it, or with one house rule.
import { computed } from "@preact/signals";
import type { JSX } from "preact";
import { asWritten, findFile, gameChoices, labelOf, setupOf, shelfFor, stackOf, titleOf } from "../model/files.ts";
import { game, ownFiles, project, setups } from "../state/project.ts";
import { type Choice, Select } from "../ui/controls.tsx";
import type { Played } from "./analysis.worker.ts";
import { Comparing, type Pair } from "./comparison-pane.tsx";
import { formFor } from "./pane-parts.tsx";

const WRITTEN = "(written)";
const OURS = "(ours)";

interface Side {
  game: string;
  /** `WRITTEN`, `OURS` or a house rule. */
  way: string;
}

const [form, fill] = formFor("compare", () => ({
  first: { game: game.value, way: WRITTEN },
  second: { game: game.value, way: OURS },
}));

function waysOf(side: Side): Choice[] {
  const shelf = shelfFor({ ...project.value, game: side.game });
  return [
    { value: WRITTEN, label: "as written" },
    { value: OURS, label: "with your rules" },
    ...shelf.map((file) => ({ value: file.name, label: `with ${labelOf(file, shelf)}`, group: "One house rule" })),
  ];
}

function rulesOf(side: Side): Played {
  const own = ownFiles.value;
  if (side.way === WRITTEN) return { sources: asWritten(own, side.game), options: {} };
  const { houseRules, options } =
    side.way === OURS ? setupOf({ setups: setups.value }, side.game) : { houseRules: [side.way], options: {} };
  return { sources: stackOf(own, [side.game, ...houseRules]), options };
}

function nameOf(side: Side): string {
  const title = (name: string): string => titleOf(findFile(ownFiles.value, name) ?? { name, text: "" });
  return `${title(side.game)} ${side.way === WRITTEN ? "as written" : `with ${side.way === OURS ? "your rules" : title(side.way)}`}`;
}

function SideFields({ which, legend }: { which: "first" | "second"; legend: string }): JSX.Element {
  const side = form.value[which];
  return (
    <fieldset class="card column" aria-label={legend}>
      <Select
        label={legend}
        value={side.game}
        choices={gameChoices(project.value)}
        onChange={(name) => fill({ [which]: { game: name, way: WRITTEN } })}
      />
      <Select
        label="Played"
        value={side.way}
        choices={waysOf(side)}
        onChange={(way) => fill({ [which]: { ...side, way } })}
      />
    </fieldset>
  );
}

const pair = computed<Pair>(() => {
  const { first, second } = form.value;
  return { before: rulesOf(first), after: rulesOf(second), names: [nameOf(first), nameOf(second)] };
});

export const ComparePane = (): JSX.Element => (
  <Comparing
    view="compare"
    title="Compare"
    about="Two rulesets side by side, on whatever they share by name."
    pair={pair}
    effort={{}}
    most={15}
    same={<p class="card">No roll that they share differs.</p>}
  >
    <div class="sides">
      <SideFields which="first" legend="First" />
      <SideFields which="second" legend="Second" />
    </div>
  </Comparing>
);
