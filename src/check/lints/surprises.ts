// Warns of rules that pass every check and then do something other than their writer meant.
import {
  calledIn,
  type Feature,
  type Formula,
  formulasIn,
  type Gate,
  type Graph,
  type Happening,
  type Hook,
  indexGraph,
  type Step,
  stepsIn,
  tagsReadIn,
} from "../../graph/index.ts";
import { keyOf } from "../../syntax/index.ts";
import { append, article, memoised } from "../../util/index.ts";
import { quoteName, type Report } from "../report.ts";

/** Each step that is sure to be reached if these conditions hold. A question with a price is a stop. */
function guardedSteps(steps: readonly Step[], conditions: Formula[]): { step: Step; conditions: Formula[] }[] {
  return steps.flatMap((step) => {
    if (step.do === "if")
      return [step.yes, step.no].flatMap((branch) => guardedSteps(branch, [...conditions, step.condition]));
    if (step.do !== "branch") return [{ step, conditions }];
    return step.options.flatMap(({ gate, steps: inner }) => (isFree(gate) ? guardedSteps(inner, conditions) : []));
  });
}

const isFree = ({ costs, requires, frequency }: Gate): boolean => costs.length + requires.length === 0 && !frequency;

function warnOfRepeats(hook: Hook, graph: Graph, report: Report): void {
  if (
    hook.timing === "instead" ||
    !isFree(hook.gate) ||
    (hook.by && !hook.by.some((who) => who !== "ally" && who !== "enemy"))
  )
    return;
  const changed = new Set(
    stepsIn(hook.steps).flatMap((step) =>
      step.do === "write"
        ? [step.track.name]
        : (step.do === "give" || step.do === "take") && step.feature.op === "feature"
          ? [step.feature.name]
          : [],
    ),
  );
  for (const { step, conditions } of guardedSteps(hook.steps, hook.condition ? [hook.condition] : [])) {
    if (step.do !== "call" || step.pays || (step.call.actor?.op !== "me" && step.call.actor?.op !== "actor")) continue;
    const again = indexGraph(graph).happenings.get(step.call.happening);
    if (again?.sort !== "action" || !again.lineage.includes(hook.happening) || again.gate.frequency) continue;
    // A chain that needs a tag, a particular roll, a fallen foe or something that the hook uses up was thought about.
    const canStop = formulasIn(conditions).some(
      (part) =>
        (part.op === "part" && (part.part === "tag" || part.part === "roll")) ||
        part.op === "local" ||
        part.op === "target" ||
        (part.op === "outcome is" && again.outcomes.some(({ name, parent }) => name === part.name && parent)) ||
        ((part.op === "stat" || part.op === "feature") && changed.has(part.name)),
    );
    if (canStop || (hook.on && step.call.target?.op === "actor")) continue;
    report.warn(
      step.span,
      "grants-itself",
      `This ${again.name} sets off the same hook, and so grants another, again and again.`,
      `For one more only, end the hook's heading with \`, once per Turn\`. Or declare \`tag Extra\`, add \`with Extra\` here, and \`if not Extra\` to the heading.`,
    );
  }
}

/** `order by` a test ranks by the dice, so a hook that sets the test's outcome moves nobody. */
function warnOfUnrankedOutcome({ happening, steps }: Hook, graph: Graph, report: Report): void {
  const set = stepsIn(steps).find((step) => step.do === "set outcome");
  const ranks = (one: Happening): boolean =>
    stepsIn(one).some((step) => step.do === "order" && calledIn(step.steps).includes(happening));
  const ranking = set && graph.happenings.find(ranks);
  if (ranking)
    report.warn(
      set.span,
      "never-fires",
      `${ranking.name} orders creatures by the dice of ${happening}, so its outcome moves nobody.`,
      `Change the dice, as in \`change test ${quoteName(happening)}: roll (1d1 if I am Slow otherwise 1d2)\`.`,
    );
}

/** A hook that starts the event it watches is set off by that one too, though only an action's chain is easy to see. */
function warnOfChains(hook: Hook, graph: Graph, report: Report): void {
  if (hook.timing === "instead" || !isFree(hook.gate) || hook.condition) return;
  const keeps = (role: "actor" | "target", given: Formula | undefined, watch: Hook["by"]): boolean =>
    !watch || !given || given.op === role || (given.op === "me" && watch.includes("me"));
  for (const { step, conditions } of guardedSteps(hook.steps, [])) {
    if (step.do !== "call" || formulasIn(conditions).some(({ op }) => op === "part" || op === "stat" || op === "holds"))
      continue;
    const again = indexGraph(graph).happenings.get(step.call.happening);
    if (!again?.lineage.includes(hook.happening) || again.sort === "action" || !isFree(again.gate)) continue;
    if (conditions.length > 0 && keeps("actor", step.call.actor, hook.by) && keeps("target", step.call.target, hook.on))
      report.warn(
        step.span,
        "grants-itself",
        `This ${again.name} sets off the same hook, which can then start another, and another.`,
        "For one more only, declare `tag Extra`, add `with Extra` here, and `if not Extra` to the hook's heading. If the chain is meant, give the heading any condition, such as `if actor is not Out`.",
      );
  }
}

const outcomesIn = (conditions: readonly Formula[]): string[] =>
  formulasIn(conditions).flatMap((part) => (part.op === "outcome is" ? [part.name] : []));

/** Each table that a happening leads to by its own steps or its hooks, with the outcomes on which it does. */
function tablesOf(name: string, graph: Graph): { table: Happening; step: Step; outcomes: string[] }[] {
  const { happenings } = indexGraph(graph);
  const hooks = graph.features.flatMap((feature) => (feature.kind === "rule" ? feature.hooks : []));
  return [
    ...guardedSteps(happenings.get(name)?.steps ?? [], []),
    ...hooks
      .filter(({ happening }) => happening === name)
      .flatMap(({ steps, condition }) => guardedSteps(steps, condition ? [condition] : [])),
  ].flatMap(({ step, conditions }) => {
    const table = step.do === "call" ? happenings.get(step.call.happening) : undefined;
    return table?.sort === "table" && !table.removed ? [{ table, step, outcomes: outcomesIn(conditions) }] : [];
  });
}

function warnOfSecondTables(graph: Graph, report: Report): void {
  const layerOf = ({ span }: Happening | Step): number => graph.sources.findIndex(({ name }) => name === span.file);
  const tables = graph.happenings.filter(({ sort, removed }) => sort === "table" && !removed);
  if (new Set(tables.map(layerOf)).size < 2) return;
  const wordsOf = ({ name }: Happening): string[] =>
    keyOf(name)
      .split(" ")
      .filter((word) => word !== "table" && word.length > 3)
      .map((word) => word.replace(/s$/, ""));
  for (const { name } of graph.happenings) {
    const rolled = tablesOf(name, graph);
    for (const mine of rolled) {
      const theirs = rolled.find(
        (other) =>
          layerOf(other.table) < layerOf(mine.table) &&
          layerOf(other.step) < layerOf(mine.step) &&
          (other.outcomes.some((outcome) => mine.outcomes.includes(outcome)) ||
            wordsOf(other.table).some((word) => wordsOf(mine.table).includes(word))),
      );
      if (theirs)
        report.warn(
          mine.step.span,
          "second-table",
          `${name} already rolls on ${theirs.table.name}, so both that and ${mine.table.name} will be rolled.`,
          `To use your rows instead, put them under \`replace table ${quoteName(theirs.table.name)}:\`, and leave this line out.`,
        );
    }
  }
}

/** A rider such as poison, hung on the roll's outcome, also lands when a rule of the game turns the blow aside. */
function warnOfRiders(hook: Hook, graph: Graph, report: Report): void {
  const rider = stepsIn(hook.steps).find(
    (step) =>
      (step.do === "give" && step.to.op === "target") || (step.do === "write" && step.track.owner?.op === "target"),
  );
  const [outcome] = outcomesIn(hook.condition ? [hook.condition] : []);
  const watched = indexGraph(graph).happenings.get(hook.happening);
  if (hook.timing !== "after" || !rider || outcome === undefined || !watched?.target) return;
  const results = guardedSteps(watched.steps, []).flatMap(({ step, conditions }) =>
    step.do === "call" && outcomesIn(conditions).includes(outcome) ? [step.call.happening] : [],
  );
  for (const { name, hooks } of graph.features) {
    const guard = hooks.find(
      (other) =>
        other.layer < hook.layer &&
        results.includes(other.happening) &&
        stepsIn(other.steps).some((step) => step.do === "prevent"),
    );
    if (guard)
      return report.warn(
        hook.span,
        "rider-on-roll",
        `This also runs when ${name} prevents the ${guard.happening}, since the ${hook.happening} is still a ${outcome}.`,
        `For a blow that lands, write \`after ${guard.happening} ... if ${hook.happening}\`. To read the dice too, set a tag in \`after rolling ${hook.happening}\`, and ask for that tag. If the roll alone is meant, write \`after rolling\`.`,
      );
  }
}

const hooksWatching = memoised(({ features }: Graph) => {
  const byHappening = new Map<string, Hook[]>();
  for (const { hooks } of features) for (const hook of hooks) append(byHappening, hook.happening, hook);
  return byHappening;
});

/** Bolt is an Attack that the game's own weapon rules leave out, so a new rule about weapons most likely should too. */
function warnOfSubtypes(feature: Feature, hook: Hook, graph: Graph, report: Report): void {
  const kindsIn = (one: Hook): string[] => formulasIn(one).flatMap((part) => (part.op === "held" ? [part.kind] : []));
  const watched = [hook.happening, ...tagsReadIn(hook.condition)];
  for (const kind of new Set([feature.kind, ...kindsIn(hook)])) {
    for (const { name, tags, lineage } of graph.happenings) {
      const parent = lineage[1];
      if (parent === undefined || !watched.includes(parent)) continue;
      const peers = hooksWatching(graph)
        .get(parent)
        ?.filter((other) => other.layer < hook.layer && kindsIn(other).includes(kind));
      if (!peers) continue;
      const leavesOut = ({ condition }: Hook): boolean =>
        formulasIn(condition).some((part) => part.op === "not" && tagsReadIn(part).includes(name));
      const isMinded = tagsReadIn(hook).some((tag) => tag === name || tags.some((own) => own.name === tag));
      if (!isMinded && peers.filter(leavesOut).length > Math.max(1, peers.length / 2))
        report.warn(
          hook.span,
          "catches-more",
          `${name} is ${article(parent)} too, and the game's own rules about a ${kind} leave it out.`,
          `Add \`not ${name}\` to the hook's condition. If it is meant to count, write \`(${name} or not ${name})\` there.`,
        );
    }
  }
}

/** A rule's `once per` is counted for each creature, which is seldom meant if all that it does is for a whole group. */
function warnOfSeparateCounts({ kind }: Feature, { by, on, gate, steps, span }: Hook, report: Report): void {
  const team = [...(by ?? []), ...(on ?? [])].find((who) => who === "hero" || who === "foe");
  if (kind !== "rule" || !team || !gate.frequency) return;
  if (steps.length === 0 || steps.some((step) => step.do !== "for each")) return;
  const { times, per } = gate.frequency;
  const refill = per ? `, refills each ${per}` : "";
  report.warn(
    span,
    "counted-apart",
    `Each ${team} has its own count of this, so it can happen once for each of them.`,
    `For one count, declare \`track Rallies, shared by side: starts at ${times}${refill}\`, and write \`cost 1 Rallies\` here in place of the limit.`,
  );
}

/** Nearly every hero has a class or the like, so its `try` lines crowd out those of a feature that is added later. */
function warnOfLateTries({ features, kinds, sources }: Graph, report: Report): void {
  const layerOf = ({ span }: Pick<Feature, "span">): number => sources.findIndex(({ name }) => name === span.file);
  const common = features.filter(
    ({ kind, tries }) => tries.length > 0 && kinds.some((one) => one.name === kind && one.single),
  );
  for (const feature of features.filter(({ kind }) => kind !== "tactic")) {
    const ahead = common.find((other) => other.kind !== feature.kind && layerOf(other) < layerOf(feature));
    for (const { call, first, span } of ahead ? feature.tries : [])
      if (!first && ahead)
        report.warn(
          span,
          "try-outranked",
          `The lines of a ${ahead.kind}, such as ${ahead.name}'s \`try ${ahead.tries[0]!.call.happening}\`, come before this one, which may then never be reached.`,
          `Write \`try ${quoteName(call.happening)} first\`, and then the rest. To keep it as a last resort, put it under \`change tactic Default:\`.`,
        );
  }
}

export function warnOfSurprises(graph: Graph, report: Report): void {
  warnOfLateTries(graph, report);
  for (const hook of graph.features.flatMap(({ hooks }) => hooks)) {
    warnOfRepeats(hook, graph, report);
    warnOfUnrankedOutcome(hook, graph, report);
    warnOfChains(hook, graph, report);
    warnOfRiders(hook, graph, report);
  }
  for (const feature of graph.features)
    for (const hook of feature.hooks)
      if (hook.layer > 0 && hook.layer === graph.sources.length - 1) {
        warnOfSubtypes(feature, hook, graph, report);
        warnOfSeparateCounts(feature, hook, report);
      }
  warnOfSecondTables(graph, report);
}
