// Turns the words of a command, or of the playground's form, into the scene of a roll.
import type { EntrySyntax, Line, Name, Span } from "../../../grammar/index.ts";
import {
  type CastMember,
  type Formula,
  type Happening,
  indexGraph,
  PARTY,
  type Scene,
  type Step,
  stepsIn,
  tagsReadIn,
} from "../../graph/index.ts";
import { keyOf } from "../../syntax/index.ts";
import { article } from "../../util/index.ts";
import type { Ruleset } from "../checker.ts";
import { checkBuild, checkSides, numbered } from "../declarations/builds.ts";
import { rootScope, type Scope, type TypedFormula } from "../scope.ts";
import { StatementBlock } from "../statements/block.ts";
import { statementsOf, withRolls } from "../statements/statements.ts";
import { shown } from "../types.ts";
import { hintOfMeasures } from "./measures.ts";
import { type CheckedScene, RequestChecker, type SceneSetting } from "./request-checker.ts";

export interface RollWords {
  /** Dice, or the name of a test, action, table or event. */
  what: string;
  /** Such as `"Recruit, Goblin, Hit Points = 2"`. */
  by?: string;
  on?: string;
  /** Tags and values, such as `"Advantage, Pool = 3"`. */
  with?: string;
  /** What to read afterwards, such as `"target's Hit Points"`. */
  of?: string;
}

export type RollSceneRequest = RollWords & SceneSetting;

const member = (index: number): Formula => ({ op: "cast", index });

const targetCrowds = (happening?: Happening): readonly string[] =>
  happening?.target?.of === "creatures" ? happening.target.crowds : [];

/** Whether the target of a happening must be on the actor's side. */
export function isFriendly(happening?: Happening): boolean {
  const crowds = targetCrowds(happening);
  return crowds.length > 0 && crowds.every((crowd) => crowd === "ally" || crowd === "me");
}

function castFor(request: RollSceneRequest, happening: Happening | undefined, pieces: RequestChecker): CastMember[] {
  const make = (label: string, text: string | undefined, blank: string, side: number): CastMember => {
    const { name, build, from, listed, choices } = checkBuild(pieces.creature(label, text), pieces.scope, true);
    return { name: name ?? blank, side, build, from, listed, family: choices.length > 0 || undefined };
  };
  /** Of several, the first is the target and the rest stand by. */
  const targets = (side: number): CastMember[] => {
    const texts = pieces.castEntryTexts("--on", request.on ?? "");
    if (texts.length === 1 && !/^\d/.test(texts[0]!)) return [make("--on", texts[0], "Target", side)];
    const troops = texts.flatMap((text) => pieces.castEntries("--on", text));
    return checkSides([troops], pieces.scope, true).map((one) => ({ ...one, side }));
  };
  const friendly = isFriendly(happening);
  const actor = make("--by", request.by, "Actor", 1);
  const selfish = friendly && targetCrowds(happening).includes("me") && request.on === undefined;
  return numbered(
    request.on !== undefined || (happening?.needsTarget && !selfish) ? [actor, ...targets(friendly ? 1 : 2)] : [actor],
  );
}

/** A happening's name reads as a tag, so `Damage` would ask whether the Attack is a Damage, which it never is. */
function refuseHappeningAsMeasure(
  measure: Formula,
  span: Span,
  done: Happening,
  { graph }: Ruleset,
  { report }: RequestChecker,
): void {
  const steps = stepsIn([graph.happenings, graph.features]);
  const tagged = [
    ...done.lineage,
    ...done.tags.map(({ name }) => name),
    ...steps.flatMap((step) => (step.do === "tag" ? [step.name] : [])),
  ];
  const named = tagsReadIn(measure).flatMap((name) =>
    tagged.includes(name) ? [] : (indexGraph(graph).happenings.get(name) ?? []),
  );
  for (const { name, sort } of named)
    report.error(
      span,
      "not-a-measure",
      `${name} is ${article(sort)} of its own, not a figure that is left after ${done.name}.`,
      hintOfMeasures(graph, done),
    );
}

/** Whoever does a roll is on side 1, so a house rule for foes passes over a monster that is tried out this way. */
function warnOfFoeAsHero({ by }: RollWords, { from }: CastMember, { graph }: Ruleset, pieces: RequestChecker): void {
  const sides = graph.encounters.flatMap(({ cast }) => cast.flatMap((one) => (one.from === from ? [one.side] : [])));
  const watchesTeams = graph.features.some(({ hooks }) =>
    hooks.some(
      (hook) => hook.layer === graph.sources.length - 1 && hook.by?.some((who) => who === "hero" || who === "foe"),
    ),
  );
  if (by === undefined || from === undefined || sides.length === 0 || sides.includes(PARTY) || !watchesTeams) return;
  pieces.report.warn(
    pieces.name("--by", by).span,
    "foe-as-hero",
    `${from} does this roll, and so counts as a hero here.`,
    `To try a rule for foes, play a fight, or write an example with \`against ${from}\`.`,
  );
}

export function rollScene(ruleset: Ruleset, request: RollSceneRequest): CheckedScene {
  const pieces = new RequestChecker(ruleset, request.roster);
  const bare = request.what.trim().replace(/^\[(.*)\]$/, "$1");
  const entity = pieces.checker.symbols.lookupFuzzy(bare, ["happening"]);
  const happening = ruleset.graph.happenings.find(({ name }) => name === entity?.name);
  const cast = castFor(request, happening, pieces);
  warnOfFoeAsHero(request, cast[0]!, ruleset, pieces);
  if (happening?.adventure && request.by === undefined)
    pieces.report.error(
      pieces.name("the roll", request.what).span,
      "not-allowed",
      `${happening.name} is an adventure, and a roll has no party.`,
      "Play it as you would an encounter, or name one hero to go through it alone.",
    );
  const entries = pieces.entries("--with", request.with);
  return finishRollScene(ruleset, request, pieces, { happening, cast, entries, isKnownName: entity !== undefined });
}

/** What is known of a roll once its creatures, tags and values have been read. */
interface RollParts {
  happening?: Happening;
  cast: CastMember[];
  entries: EntrySyntax[];
  /** Whether `what` is a name in the rules. */
  isKnownName: boolean;
}

export function finishRollScene(
  ruleset: Ruleset,
  request: Pick<RollWords, "what" | "of"> & SceneSetting,
  pieces: RequestChecker,
  { happening, cast, entries, isKnownName }: RollParts,
): CheckedScene {
  const { checker, report } = pieces;
  const find = (name?: Name): TypedFormula | undefined => {
    const index = name ? cast.findIndex((one) => keyOf(one.name) === keyOf(name.text)) : 0;
    return index < 0 ? undefined : { sort: "creature", formula: member(index) };
  };
  const scope = rootScope(checker, { findInCast: find, point: Infinity, me: member(0) });
  const of = pieces.read("--of", request.of, (grammar) => grammar.expression());
  const expression = happening ? undefined : pieces.read("the roll", request.what, (grammar) => grammar.expression());
  const name = happening && pieces.name("the roll", request.what);
  const span = name?.span ?? expression?.span;
  const scene: Scene = { cast, options: pieces.options(request), steps: pieces.answers(request) };
  if (!span) return pieces.finish(scene);

  const parts = { span, colon: false, body: [] };
  const lines: Line[] = [];
  if (name) {
    const creature = (index: number) =>
      cast[index] && ({ form: "name", name: { text: cast[index].name, span }, span } as const);
    lines.push({
      form: "do",
      call: { happening: name, by: creature(0), on: creature(1), entries },
      pays: true,
      queued: false,
      ...parts,
    });
  } else if (expression) {
    if ((expression.form === "name" || expression.form === "word") && !isKnownName) {
      const advice =
        ruleset.graph.happenings.length > 0 ? undefined : "Give dice, such as 2d6, or name a ruleset with -r.";
      report.unknown(expression.name, "test, action, table or event", () => checker.symbols.names("happening"), advice);
    }
    if (entries[0])
      report.error(
        entries[0].span,
        "no-happening",
        "Plain dice have no tags or values.",
        "Leave out --with, or name a test or an action.",
      );
    if (of) lines.push({ form: "roll", dice: expression, ...parts });
  }
  const result = (here: Scope): Step[] =>
    withRolls({ ...here, subject: name ? undefined : member(0) }, (inner) => {
      const asked = of ?? expression;
      const checked = asked
        ? checker.formula(asked, inner)
        : here.latest && "result" in here.latest
          ? here.latest.result
          : undefined;
      if (of && happening && checked) refuseHappeningAsMeasure(checked.formula, of.span, happening, ruleset, pieces);
      return checked
        ? [{ do: "report", value: shown(checked, inner, asked?.span ?? span), span: asked?.span ?? span }]
        : [];
    });
  lines.push({ form: "text", text: "", ...parts });
  const block = new StatementBlock(statementsOf(lines), scope, {
    special: ({ line }, here) => (line.form === "text" ? result(here) : undefined),
  });
  return pieces.finish({ ...scene, steps: [...scene.steps, ...block.steps()] });
}
