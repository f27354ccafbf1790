// Reads a declaration back into its form. Each line becomes the phrase that would write it, and any other stays text.
import { type Expression, type Line, type LineOf, type Span, T } from "../../../grammar/index.ts";
import { isDeclaration } from "../../check/index.ts";
import type { Graph } from "../../graph/index.ts";
import { logicalLinesOf, parseFile } from "../../syntax/index.ts";
import { hasPastedRows } from "../catalogue/source.ts";
import { extentOf } from "../service/tree.ts";
import { buildPhrases, castPhrases } from "./creatures.ts";
import {
  type Clause,
  type Form,
  type FormPurpose,
  type Member,
  menuFor,
  type OriginalMember,
  type WhileClause,
} from "./form.ts";
import { isHarmVerb, withArticles } from "./harm.ts";
import { lastingPhrases, whilePhrases } from "./lasting.ts";
import { matched, matchedOrAsWritten } from "./matching.ts";
import { asWritten, type FilledPhrase, type Phrase, sourceOfPhrase } from "./phrase.ts";
import type { Moment } from "./queries.ts";
import { fallenGuardOf, floorsOf, guardedSource, needsLimit, targetGuardOf, type Waivers } from "./safeguards.ts";
import { rowPhrases, rowSources, type TableRow, totalsOfDice } from "./tables.ts";
import { groupOfWhom, isForEach, timingsOf, type TriggerContext, watchables, whomPhrases } from "./triggers.ts";
import { buildSource, clauseSource, sourceOfForm, textSource, whileSource } from "./writing.ts";

const conjunctsOf = (condition?: Expression): Expression[] =>
  condition?.form === "and" && condition.span.start === condition.left.span.start
    ? [...conjunctsOf(condition.left), condition.right]
    : condition
      ? [condition]
      : [];

const commentsIn = (text: string): string[] =>
  text.split("\n").flatMap((line) => T.lex(line.trim(), 0).comments.map(({ image }) => image.trimEnd()));

/** Which form can hold a declaration. A `change` holds only some of its lines, so it has none, and nor has a pasted table. */
export function purposeOf(line: Line, graph: Graph): FormPurpose | undefined {
  if (!isDeclaration(line) || line.mode === "change" || hasPastedRows(line.body)) return undefined;
  if (line.form === "creature" || line.form === "encounter") return line.form;
  if (line.form === "happening") return line.sort === "table" && !line.parent && !line.frequency ? "table" : undefined;
  if (line.form !== "feature" || line.condition) return undefined;
  const kind = graph.kinds.find(({ name }) => name === line.word.text);
  return line.word.text === "rule" ? "rule" : kind && (kind.single ? "race" : "trait");
}

class FormReader {
  readonly form: Form;
  private readonly source: string;
  private readonly graph: Graph;

  constructor(form: Form, source: string, graph: Graph) {
    this.form = form;
    this.source = source;
    this.graph = graph;
  }

  private marginAt(offset: number): string {
    return /^[^\S\n]*/.exec(this.source.slice(this.source.lastIndexOf("\n", offset - 1) + 1))?.[0] ?? "";
  }

  /** The text between two offsets, with the margin of the line at `start` taken off every line. */
  textOf({ start, end }: Pick<Span, "start" | "end">, margin = this.marginAt(start)): string {
    const lines = this.source.slice(start, end).split("\n");
    return lines.map((line) => (line.startsWith(margin) ? line.slice(margin.length) : line.trimStart())).join("\n");
  }

  private stepOf(line: Line, phrases: readonly Phrase[]): FilledPhrase {
    return matchedOrAsWritten(phrases, this.textOf(extentOf(line)));
  }

  /** The effects of a hook, without the safeguards that the form would write again. */
  private effectsOf(
    steps: readonly Line[],
    phrases: Phrase[],
    context: TriggerContext,
  ): Pick<Clause, "effects"> & Waivers {
    const plain = steps.map((step) => this.stepOf(step, phrases));
    const waived = {
      raisesFallen: plain.some((effect) => fallenGuardOf(effect, context) !== undefined),
      assumesTarget: plain.some((effect) => targetGuardOf(effect, context) !== undefined),
    };
    const effects = plain.map((effect, index) => {
      const step = steps[index];
      const inner = step?.form === "if" && step.body[0] ? extentOf(step.body[0]) : step?.guard && step.span;
      const bare = inner && matched(phrases, this.textOf(inner));
      return bare && guardedSource(bare, context, waived) === sourceOfPhrase(effect) ? bare : effect;
    });
    const floors = floorsOf(effects, context);
    return { effects: effects.filter((effect) => !floors.includes(sourceOfPhrase(effect))), ...waived };
  }

  private clauseOf(hook: LineOf<"hook">): Clause | undefined {
    const { graph } = this;
    const { frequency, condition, span } = hook;
    const timing: Moment = hook.verb === "lose" ? "lost" : hook.timing;
    const what = hook.names[0]?.text ?? hook.verb ?? "";
    const isOffered =
      watchables(graph).some(({ source }) => source === what) &&
      timingsOf(graph, what).some((one) => one.timing === timing);
    if (!isOffered || hook.evenIfOut) return undefined;
    const trigger = { graph, what, timing, isRule: this.form.kind === "rule" };
    const end = (condition ?? frequency)?.span.start ?? span.end;
    const bare = this.textOf({ ...span, end })
      .replace(/(?:\sif|\swhile|,)\s*$/, "")
      .replace(/ an? (?=hero|foe|ally|enemy)/g, " ");
    const heading = isHarmVerb(what) ? withArticles(bare) : bare;
    let conjuncts = conjunctsOf(condition).map((one) => this.textOf(one.span));
    let whom = conjuncts[0] === undefined ? undefined : matched(whomPhrases(trigger), `${heading} if ${conjuncts[0]}`);
    if (whom) conjuncts.shift();
    whom ??= matched(whomPhrases(trigger), heading);
    let { body } = hook;
    if (isForEach(trigger)) {
      const [loop] = body;
      if (body.length !== 1 || loop?.form !== "for each" || loop.until || loop.group.evenIfOut || condition)
        return undefined;
      whom = whomPhrases(trigger)
        .flatMap((one) => matched([one], heading) ?? [])
        .find((one) => groupOfWhom(one) === this.textOf(loop.group.of.span));
      conjuncts = conjunctsOf(loop.group.where).map((one) => this.textOf(one.span));
      body = loop.body;
    }
    if (!whom) return undefined;
    const [first] = body;
    const asker = first?.form === "may" && first.by ? this.textOf(first.by.span) : "";
    const asks = body.length === 1 && !frequency && asker === (isForEach(trigger) ? "it" : "");
    const may = asks && first?.form === "may" ? first : undefined;
    const limit = may?.frequency ?? frequency;
    const context = { ...trigger, watch: whom.phrase.id };
    const menu = menuFor(context);
    const effects = this.effectsOf(may?.body ?? body, menu.effects, context);
    return {
      what,
      timing,
      picked: timing,
      whom,
      conditions: conjuncts.map((one) => matchedOrAsWritten(menu.conditions, one)),
      ...effects,
      isUnlimited: !limit && needsLimit(effects.effects, context),
      often: matchedOrAsWritten(menu.often, limit ? this.textOf(limit.span) : ""),
      optional: may !== undefined,
      question: may?.question.text,
    };
  }

  /** A `while` block of lasting lines, or one such line with a trailing condition. */
  private whileOf(line: Line): WhileClause | undefined {
    const phrases = whilePhrases(this.graph, this.form.kind);
    const condition = line.form === "while" ? line.condition : line.guard;
    const spans = line.form === "while" ? line.body.map(extentOf) : [line.span];
    const lasting = spans.flatMap((span) => matched(phrases.lasting, this.textOf(span)) ?? []);
    if (!condition || lasting.length === 0 || lasting.length < spans.length) return undefined;
    const conditions = conjunctsOf(condition).map(({ span }) =>
      matchedOrAsWritten(phrases.conditions, this.textOf(span)),
    );
    return { conditions, lasting };
  }

  /** Sets the form's table, if the lines are one plain roll and then rows that run in order through its totals. */
  readTable(lines: readonly Line[]): void {
    const [roll, ...rest] = lines.filter(({ form }) => form !== "text");
    const dice = roll?.form === "roll" && !roll.name ? this.textOf(roll.dice.span) : "";
    if (!/^\d+d\d+$/.test(dice) || /d6{2,}$/.test(dice)) return;
    const { least, most } = totalsOfDice(dice);
    const phrases = rowPhrases(this.graph, this.form.name);
    const rows: TableRow[] = [];
    let reached = least - 1;
    for (const line of rest) {
      if (line.form !== "on") return;
      for (const { from, to = from } of line.patterns) {
        if (from.form !== "number" || from.value !== reached + 1 || typeof to === "string" || to.form !== "number")
          return;
        reached = to.value;
      }
      rows.push({ upTo: reached, effects: line.body.map((step) => this.stepOf(step, phrases)) });
    }
    if (reached === most) this.form.table = { dice, rows };
  }

  readSides(line: LineOf<"encounter">): void {
    const phrases = castPhrases(this.graph);
    this.form.sides = line.sides.map((side) =>
      side.map(({ count, entries }) => {
        const build = entries.map(({ span }) => this.textOf(span)).join(", ");
        return matched(phrases, `${count} ${build}`) ?? asWritten(`${count} (${build})`);
      }),
    );
  }

  /** Puts a line into the form, and gives what the form will write for it. */
  private read(line: Line, written: string, rowsSeen: number): Member {
    const { form, graph } = this;
    if (line.form === "text" && form.text === "" && line.text.trim()) {
      form.text = line.text;
      return { part: "text", source: textSource(line.text) };
    }
    if (form.table && line.form === "roll") return { part: "dice", source: `roll ${form.table.dice}` };
    if (form.table && line.form === "on") return { part: "row", source: rowSources(form.table)[rowsSeen] ?? "" };
    if (form.purpose === "creature" && line.form === "entries" && form.lasting.length === 0) {
      const phrases = buildPhrases(graph, form.name);
      form.lasting = line.entries.map(({ span }) => matchedOrAsWritten(phrases, this.textOf(span)));
      return { part: "lasting", source: buildSource(form.lasting) };
    }
    const isFeature = ["trait", "race", "rule"].includes(form.purpose);
    const lasting = isFeature && matched(lastingPhrases(graph, form.kind), this.textOf(extentOf(line)));
    if (lasting) {
      form.lasting.push(lasting);
      return { part: "lasting", source: sourceOfPhrase(lasting) };
    }
    const whileClause = isFeature && this.whileOf(line);
    if (whileClause) {
      form.whiles.push(whileClause);
      return { part: "while", source: whileSource(whileClause) };
    }
    const clause = isFeature && line.form === "hook" && this.clauseOf(line);
    if (clause) {
      form.clauses.push(clause);
      return { part: "clause", source: clauseSource(clause, form, graph) };
    }
    form.asText.push(written.replace(/^\n+/, ""));
    return { part: "other", source: form.asText.at(-1) ?? "" };
  }

  /** Each member takes the comments above it, and the last takes those after it too. */
  readMembers(top: Line): OriginalMember[] {
    const lineEnd = (offset: number): number => `${this.source}\n`.indexOf("\n", offset);
    const members: OriginalMember[] = [];
    let start = lineEnd(top.span.end) + 1;
    for (const line of top.body) {
      const end = line === top.body.at(-1) ? this.source.length : lineEnd(extentOf(line).end);
      const written = this.textOf({ start: Math.min(start, line.span.start), end }, this.marginAt(line.span.start));
      const member = this.read(line, written, members.filter(({ part }) => part === "row").length);
      members.push({ ...member, written, comments: member.part === "other" ? [] : commentsIn(written) });
      start = end + 1;
    }
    return members;
  }
}

/** The form of one declaration, if there is a form for its sort. `source` has plain line breaks. */
export function formOf(source: string, graph: Graph): Form | undefined {
  const { lines, diagnostics } = parseFile({ name: "", text: source });
  const [top] = lines;
  const purpose = top && purposeOf(top, graph);
  const isBroken = diagnostics.some(({ severity }) => severity === "error");
  if (!top || !purpose || !isDeclaration(top) || isBroken || lines.length > 1) return undefined;
  const blank = { text: "", lasting: [], whiles: [], clauses: [], asText: [] };
  const reader = new FormReader({ purpose, kind: top.word.text, name: top.name.text, ...blank }, source, graph);
  if (top.form === "encounter") reader.readSides(top);
  if (purpose === "table") reader.readTable(top.body);
  const members = reader.readMembers(top);
  const isInline = top.body[0]?.span.line === top.span.line;
  const afterHeading = source.slice(logicalLinesOf(source)[0]?.end).split("\n")[0] ?? "";
  const ownComments = members.length === 0 ? commentsIn(source).join(" ") : afterHeading.trim();
  const original = {
    isReplacement: top.mode === "replace",
    comment: ownComments && !isInline ? `   ${ownComments}` : "",
    members,
    written: `${source.trimEnd()}\n`,
  };
  const form = { ...reader.form, original };
  return { ...form, original: { ...original, rewritten: sourceOfForm(form, graph) } };
}
