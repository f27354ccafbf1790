// Which declarations each node of the rule graph names. Linking and every analysis learn of dependencies from here, and
// the two tables do not compile until a new sort of formula or step has its row.
import { FATE_DIE, type Formula, type Group } from "./formulas.ts";
import type { Happening } from "./graph.ts";
import type { Call, Question, Step } from "./steps.ts";
import { formulasIn, stepsIn } from "./walk.ts";

/** What a node needs a declaration for. */
export type Use =
  /** It reads or writes a stat, a track or an option. */
  | "stat"
  | "die"
  /** It names a feature, and so may ask who holds it. */
  | "feature"
  /** It goes through the features of a kind, or asks which one is held. */
  | "kind"
  | "gives feature"
  /** It gives a feature that is not known before play. An empty name stands for every kind. */
  | "gives kind"
  | "does"
  | "sets tag"
  | "summons"
  /** It lets a creature pick an action. The name is empty. */
  | "picks";

export interface GraphReference {
  use: Use;
  name: string;
}

/** One function for each variant of a node. It need not descend, since nested nodes are visited by themselves. */
type Visitor<Node, Tag extends keyof Node> = {
  [Variant in Node[Tag] & string]: (node: Node & Record<Tag, Variant>) => GraphReference[];
};

const none = (): GraphReference[] => [];

const ofGroup = (group: Group): GraphReference[] =>
  group.of === "features" ? [{ use: "kind", name: group.kind }] : [];

/** An `answer` line applies to the holders of the feature in which it stands. */
const ofQuestion = ({ answers }: Question): GraphReference[] =>
  answers.map(({ source }) => ({ use: "feature", name: source }));

export const tagsSetBy = ({ tags }: Pick<Call, "tags">): GraphReference[] =>
  tags.map(({ name }) => ({ use: "sets tag", name }));

const OF_FORMULA: Visitor<Formula, "op"> = {
  stat: ({ name }) => [{ use: "stat", name }],
  feature: ({ name }) => [{ use: "feature", name }],
  held: ({ kind }) => [{ use: "kind", name: kind }],
  over: ({ group }) => ofGroup(group),
  pool: ({ die }) => (die === undefined || die === FATE_DIE ? [] : [{ use: "die", name: die }]),
  number: none,
  flag: none,
  text: none,
  none,
  me: none,
  actor: none,
  target: none,
  cast: none,
  local: none,
  part: none,
  holds: none,
  place: none,
  side: none,
  "outcome is": none,
  arithmetic: none,
  compare: none,
  and: none,
  or: none,
  not: none,
  if: none,
  "each die": none,
  fixed: none,
  join: none,
  "pick dice": none,
  "keep dice": none,
  read: none,
  pairs: none,
  cards: none,
  draw: none,
  without: none,
  "matched dice": none,
};

const OF_STEP: Visitor<Step, "do"> = {
  call: ({ call }) => [{ use: "does", name: call.happening }, ...tagsSetBy(call)],
  act: () => [{ use: "picks", name: "" }],
  give: ({ feature, kind }) => [
    feature.op === "feature" ? { use: "gives feature", name: feature.name } : { use: "gives kind", name: kind },
  ],
  summon: ({ creature, build }) => (build ? [] : [{ use: "summons", name: creature }]),
  encounter: none,
  stage: none,
  tag: ({ name }) => [{ use: "sets tag", name }],
  branch: ({ question }) => ofQuestion(question),
  choose: ({ question, from }) => [...ofQuestion(question), ...ofGroup(from)],
  "for each": ({ group }) => ofGroup(group),
  roll: none,
  "move cards": none,
  reroll: none,
  explode: none,
  let: none,
  settle: none,
  decide: none,
  "after rolling": none,
  modify: none,
  write: none,
  "set target": none,
  "set outcome": none,
  untag: none,
  take: none,
  say: none,
  if: none,
  "no row": none,
  repeat: none,
  order: none,
  prevent: none,
  stop: none,
  report: none,
  "script dice": none,
  "script answer": none,
};

// The casts are needed because TypeScript cannot see that each row is called with its own variant.
export const referencesOfFormula = (formula: Formula): GraphReference[] =>
  (OF_FORMULA[formula.op] as (node: Formula) => GraphReference[])(formula);
export const referencesOfStep = (step: Step): GraphReference[] =>
  (OF_STEP[step.do] as (node: Step) => GraphReference[])(step);

/** What a happening's heading names, besides the formulas in it. */
export const referencesOfHeading = (happening: Happening): GraphReference[] => [
  ...happening.lineage.map((name): GraphReference => ({ use: "sets tag", name })),
  ...tagsSetBy(happening),
  ...happening.values.flatMap(({ open }) => (open ? [...ofQuestion(open.question), ...ofGroup(open.from)] : [])),
  ...[happening.within, happening.watch ? undefined : happening.becoming].flatMap((name): GraphReference[] =>
    name === undefined ? [] : [{ use: "feature", name }],
  ),
];

/** The references of every formula and step inside `part`. */
export const referencesIn = (part: unknown): GraphReference[] => [
  ...formulasIn(part).flatMap(referencesOfFormula),
  ...stepsIn(part).flatMap(referencesOfStep),
];

export const namesFor = (use: Use, references: readonly GraphReference[]): Set<string> =>
  new Set(references.flatMap((reference) => (reference.use === use ? [reference.name] : [])));
