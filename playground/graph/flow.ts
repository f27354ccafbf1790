// One happening as boxes and arrows, in the order in which it resolves. Each row of a box is a line of the rules.
import {
  type Graph,
  type Happening,
  type HeldHook,
  inHookOrder,
  lineAt,
  listed,
  type Note,
  type Span,
  type Step,
  stepsIn,
  textAt,
  type Timing,
} from "../engine/page.ts";

export interface FlowRow {
  /** The feature that a hook belongs to. */
  owner?: string;
  text: string;
  span: Span;
  /** The row's own span, and those of the steps that it stands for. */
  covers: Span[];
  /** The row took part in the last roll. */
  lit: boolean;
  /** The row's dice, outcome or changes in the last roll. For a value, the changes that were made to it. */
  results: Pick<Note, "text" | "dice">[];
}

export interface Box {
  shape: "start" | "hooks" | "steps" | "test" | "end";
  heading?: string;
  rows: FlowRow[];
  /** How many hooks are left out. */
  more?: number;
  lit: boolean;
}

export interface Arrow {
  from: number;
  to: number;
  label?: string;
  lit: boolean;
}

export interface Flow {
  boxes: Box[];
  arrows: Arrow[];
}

/** An arrow that does not yet lead anywhere. */
type OpenArrow = Omit<Arrow, "to">;

const HEADINGS: Record<Timing, string> = {
  before: "Before",
  instead: "Instead",
  rolling: "After rolling",
  after: "After",
};

const sameSpan = (one: Span, other: Span): boolean => one.file === other.file && one.start === other.start;
export const spansOf = (steps: unknown): Span[] => stepsIn(steps).map(({ span }) => span);

export const spansOfHook = ({ hook }: HeldHook): Span[] => [
  ...[hook, ...hook.gate.requires, ...hook.gate.costs].map(({ span }) => span),
  ...spansOf(hook.steps),
];

export const hooksOn = ({ features }: Graph, { lineage }: Happening): HeldHook[] =>
  features
    .flatMap((feature) => (feature.removed ? [] : feature.hooks.map((hook) => ({ feature, hook }))))
    .filter(({ hook }) => lineage.includes(hook.happening))
    .map((held, index) => ({ ...held, id: index + 1 }));

/** The graph keeps the place of only one `outcome` line, so the others are found among its neighbours. */
function outcomeLines({ sources }: Graph, span: Span): Span[] {
  const lines = (sources.find(({ name }) => name === span.file)?.text ?? "").split("\n");
  const isOther = (line: string): boolean => !/^\s+outcome\b/i.test(line);
  const first = lines.slice(0, span.line - 1).findLastIndex(isOther) + 1;
  const spans = [span];
  let start = lines.slice(0, first).reduce((length, line) => length + line.length + 1, 0);
  for (const [at, line] of lines.slice(first).entries()) {
    if (isOther(line)) break;
    spans.push({ file: span.file, line: first + at + 1, column: 1, start, end: start + line.length });
    start += line.length + 1;
  }
  return spans;
}

/** The note of the happening's last occurrence in an explanation. */
export function lastNoteOf(notes: readonly Note[], happening: Happening): Note | undefined {
  for (const note of notes.toReversed()) {
    const found = lastNoteOf(note.notes ?? [], happening);
    if (found) return found;
    if (note.kind === "happening" && sameSpan(note.span, happening.span)) return note;
  }
  return undefined;
}

/**
 * `played` is the happening's explanation, if it has been rolled. A hook that ran in it is shown whatever `shows` says.
 */
export function flowOf(graph: Graph, happening: Happening, shows: (held: HeldHook) => boolean, played?: Note): Flow {
  const flow: Flow = { boxes: [], arrows: [] };
  const hooks = hooksOn(graph, happening);
  const notes = played?.notes?.filter(({ kind }) => kind !== "unused") ?? [];
  const words = (span: Span): string => textAt(graph.sources, span).replace(/\s+/g, " ");
  const notesAt = (spans: readonly Span[], rule?: string): Note[] =>
    notes.filter(
      (note) =>
        note.kind !== "happening" &&
        (rule === undefined || note.rule === rule) &&
        spans.some((span) => sameSpan(span, note.span)),
    );
  const rowOf = (span: Span, lit: boolean, text = words(span)): FlowRow => ({
    text,
    span,
    covers: [span],
    lit,
    results: lit ? notesAt([span]) : [],
  });
  const changesTo = (value: string): Note[] => {
    const steps = stepsIn([happening.steps, hooks.map(({ hook }) => hook.steps)]);
    const spans = steps.flatMap((step) => (step.do === "modify" && step.name === value ? step.span : []));
    return notesAt(spans).filter(({ kind, minor }) => kind === "value" && !minor);
  };
  const named = new Map(graph.happenings.map(({ name, span }) => [name, span]));

  /** A happening's note points at its declaration, and any other at the step that made it. */
  const didRun = (steps: readonly Step[], rule?: string): boolean =>
    stepsIn(steps).some((step) => {
      const span = (step.do === "call" && named.get(step.call.happening)) || step.span;
      return notes.some((note) => note.rule === rule && sameSpan(note.span, span));
    });

  function add(from: OpenArrow[], box: Omit<Box, "lit">): OpenArrow {
    const to = flow.boxes.length;
    const lit = from.length === 0 ? played !== undefined : from.some((arrow) => arrow.lit);
    flow.boxes.push({ ...box, lit });
    flow.arrows.push(...from.map((arrow) => ({ ...arrow, to })));
    return { from: to, lit };
  }

  function addHooks(from: OpenArrow[], timing: Timing): OpenArrow[] {
    const timed = hooks.filter(({ hook }) => hook.timing === timing);
    if (timed.length === 0 || from.length === 0) return from;
    const rows = inHookOrder(timed, timing, happening, graph).flatMap((held): FlowRow[] => {
      const { feature, hook } = held;
      const lit = didRun(hook.steps, feature.name) || notes.some(({ span }) => sameSpan(span, hook.span));
      if (!lit && !shows(held)) return [];
      const covers = spansOfHook(held);
      const [head = "", ...does] = new Set(covers.map(words));
      // The box already says when, and of what.
      const text = `${head.replace(/^.*?(?= (?:by|on|if) |,|$)/, "")}: ${does.join("; ")}`.replace(/^[:, ]+/, "");
      return [{ owner: feature.name, text, span: hook.span, covers, lit, results: notesAt(covers, feature.name) }];
    });
    return [add(from, { shape: "hooks", heading: HEADINGS[timing], rows, more: timed.length - rows.length })];
  }

  /** Adds a fork and its branches. The roll took the branch whose steps left a note, or else the last branch. */
  function addFork(from: OpenArrow[], row: FlowRow, ways: { label: string; steps: Step[] }[]): OpenArrow[] {
    const fork = add(from, { shape: "test", rows: [row] });
    const taken = ways.find(({ steps }) => didRun(steps)) ?? ways.at(-1);
    return ways.flatMap((way) => addSteps([{ ...fork, label: way.label, lit: fork.lit && way === taken }], way.steps));
  }

  /** Steps that follow one another share a box. */
  function addRow(from: OpenArrow[], row: FlowRow): OpenArrow[] {
    const [only] = from;
    const box = only && from.length === 1 && !only.label ? flow.boxes[only.from] : undefined;
    if (box?.shape !== "steps") return [add(from, { shape: "steps", rows: [row] })];
    const twin = box.rows.find(({ span }) => sameSpan(span, row.span));
    if (twin) twin.results = [...new Set([...twin.results, ...row.results])];
    else box.rows.push(row);
    return from;
  }

  function addStep(from: OpenArrow[], step: Step): OpenArrow[] {
    const lit = from.some((arrow) => arrow.lit);
    const row = rowOf(step.span, lit);
    switch (step.do) {
      case "after rolling":
        return addHooks(from, "rolling");
      case "settle":
        return addRow(from, { ...row, results: lit ? [...row.results, ...changesTo(step.name)] : [] });
      case "decide": {
        const names = happening.outcomes.map(({ name }) => name);
        // An outcome that comes straight after its dice is told on their line.
        const rolled = notes.flatMap(({ kind, why = "" }) =>
          kind === "roll" && names.includes(why) ? { text: why } : [],
        );
        const results = lit && row.results.length === 0 ? rolled.slice(-1) : row.results;
        return addRow(from, {
          ...row,
          text: `outcome ${listed(names)}`,
          covers: outcomeLines(graph, step.span),
          results,
        });
      }
      case "if": {
        const inner = stepsIn(step.yes);
        if (inner.some((one) => one.do === "no row")) return addSteps(from, step.no);
        // A step that ends in its condition is one line, and so one row.
        if (step.no.length === 0 && inner.length > 0 && inner.every(({ span }) => sameSpan(span, step.span))) {
          const line = lineAt(graph.sources.find(({ name }) => name === step.span.file)?.text ?? "", step.span);
          const text = line.slice(step.span.column - 1).replace(/\s+#[^"]*$/, "");
          return addRow(from, rowOf(step.span, lit && didRun(step.yes), text));
        }
        return addFork(from, row, [
          { label: "yes", steps: step.yes },
          { label: "no", steps: step.no },
        ]);
      }
      case "branch": {
        const declined = step.optional ? [{ label: "no", steps: step.otherwise }] : [];
        return addFork(from, row, [...step.options, ...declined]);
      }
      case "for each":
      case "repeat": {
        const loop = add(from, { shape: "test", rows: [row] });
        const ends = addSteps([{ ...loop, label: "each time", lit: lit && didRun(step.steps) }], step.steps);
        flow.arrows.push(...ends.map((arrow) => ({ ...arrow, to: loop.from })));
        return [{ ...loop, label: "then" }];
      }
      case "stop":
        stopped.push(...addRow(from, row));
        return [];
      case "prevent":
        addRow(from, row);
        return [];
      default:
        return addRow(from, row);
    }
  }

  const stopped: OpenArrow[] = [];
  const addSteps = (from: OpenArrow[], steps: readonly Step[]): OpenArrow[] =>
    steps.reduce((ends, step) => (ends.length > 0 ? addStep(ends, step) : ends), from);

  const { name, sort, lineage, gate, tags, span } = happening;
  const title = rowOf(span, played !== undefined, `${sort} ${name}${lineage[1] ? ` is a ${lineage[1]}` : ""}`);
  const gates = [...gate.requires, ...gate.costs, ...tags].map((line) => rowOf(line.span, title.lit));
  const ready = addHooks(addHooks([add([], { shape: "start", rows: [title, ...gates] })], "before"), "instead");
  // What a hook prevented or replaced goes no further.
  const cutShort = notes.some(({ kind, rule }) => kind === "stopped" && rule !== undefined);
  const done = addSteps(
    ready.map((arrow) => ({ ...arrow, lit: arrow.lit && !cutShort })),
    happening.steps,
  );
  const ends = addHooks([...done, ...stopped], "after");
  if (ends.length > 0) add(ends, { shape: "end", heading: "Done", rows: [] });
  return flow;
}
