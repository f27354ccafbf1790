// Builds the symbol table by laying each file over those before it: declare, replace, change, remove and rename, in the
// order written.
import type { Declaration, Line, LineOf, Name, Span } from "../../../grammar/index.ts";
import { OUT } from "../../graph/index.ts";
import { keyOf, type ParsedFile, placeOf, rewrite, diagnoseUnknownStart } from "../../syntax/index.ts";
import { append, article } from "../../util/index.ts";
import { quoteName, type Report } from "../report.ts";
import { withCounter } from "../statements/counted.ts";
import { reportMisplaced } from "../statements/placement.ts";
import { type Entity, type EntityForm, namespaceOfWord, SymbolTable } from "../symbols.ts";
import { ownWordFor } from "../suggestions.ts";
import { headingOf, mergeLines, warnOfAddedSteps } from "./merge.ts";

export const BUILT_IN: Span = { file: "(built in)", start: 0, end: 0, line: 1, column: 1 };
const BUILT_IN_KINDS = ["rule", "tactic", "threshold"];

export const isDeclaration = (line: Line): line is Declaration =>
  "word" in line && "name" in line && line.form !== "remove" && line.form !== "rename";
const isNested = (line: Line): line is Declaration => line.form === "stat" || line.form === "happening";
const definedFields = <T extends object>(parts: T): Partial<T> =>
  Object.fromEntries(Object.entries(parts).filter(([, part]) => part !== undefined && part !== false)) as Partial<T>;

interface Alteration {
  span: Span;
  headings?: (string | undefined)[];
}

const isBareEvent = (line: Declaration): boolean =>
  line.form === "happening" && line.sort === "event" && !line.parent && line.body.length === 0;

/** Two house rules that were written apart may each declare `kind item`. */
const repeatsKind = (line: Declaration, old: Declaration): boolean =>
  line.form === "kind" &&
  old.form === "kind" &&
  line.body.length === 0 &&
  line.single === old.single &&
  line.several === old.several &&
  !line.ratedBy &&
  !old.ratedBy;

class Overlay {
  readonly symbols: SymbolTable;
  private readonly report: Report;
  /** Whether a file extends another, however indirectly. */
  private readonly isBuiltOn: (file: string, base: string) => boolean;
  private readonly nested = new Map<Entity, Entity[]>();
  private readonly alterations = new Map<Entity, Alteration[]>();

  constructor(symbols: SymbolTable, report: Report, isBuiltOn: (file: string, base: string) => boolean) {
    this.symbols = symbols;
    this.report = report;
    this.isBuiltOn = isBuiltOn;
  }

  apply(line: Line): void {
    if (isDeclaration(line)) this.declare(line);
    else if (line.form === "tag") for (const name of line.names) this.declareWord(name, "tag");
    else if (line.form === "remove") this.remove(line);
    else if (line.form === "rename") this.rename(line);
    else if (!["ruleset", "extends", "additions"].includes(line.form)) reportMisplaced(line, "top", this.report);
  }

  /** Tags and symbols have no content, so declaring one twice does no harm. */
  private declareWord(name: Name, form: "tag" | "symbol"): void {
    const old = this.symbols.lookup(name.text);
    if (old && !old.removed) return old.form === form ? undefined : this.reportDuplicate(name, old, form);
    this.symbols.table(form).set(keyOf(name.text), { name: name.text, form, word: form, span: name.span, body: [] });
  }

  private reportDuplicate(name: Name, old: Entity, word: string, line?: Declaration): void {
    const where = old.span === BUILT_IN ? "is built in" : `is already ${article(old.word)}, at ${placeOf(old.span)}`;
    const overrides = line && old.word === word && old.span.file !== name.span.file && old.span !== BUILT_IN;
    const hint = overrides
      ? `Write \`replace ${word}\` to start it afresh, or \`change ${word}\` to alter some of its lines.`
      : old.word !== word && old.span.file !== name.span.file && old.span !== BUILT_IN
        ? `Choose another name for yours, or free this one with a line above it: \`rename ${old.word} ${quoteName(old.name)} to ${quoteName(`Old ${old.name}`)}\`.`
        : old.within
          ? `That one belongs to ${old.within.name}. Choose another name for yours.`
          : "Choose another name, or use `replace` or `change` if you mean that one.";
    const fix = overrides ? rewrite(line.word.span, `replace ${word}`) : undefined;
    this.report.error(name.span, "declared-twice", `${name.text} ${where}.`, hint, fix);
  }

  private find(name: Name, word: string | undefined, form: EntityForm): Entity | undefined {
    const table = this.symbols.table(form);
    const found = table.get(keyOf(name.text));
    if (!found) {
      const alike = (): string[] =>
        [...table.values()]
          .filter((entity) => !entity.removed && (word ?? entity.word) === entity.word)
          .map((entity) => entity.name);
      return this.report.unknown(name, word ?? "declaration", alike);
    }
    if (found.span === BUILT_IN)
      return this.report.error(
        name.span,
        "built-in",
        `${found.name} is built in, and cannot be altered.`,
        "Alter the rules that give it instead.",
      );
    if (word !== undefined && word !== found.word) {
      return this.report.error(
        name.span,
        "wrong-sort",
        `${found.name} is ${article(found.word)}, not ${article(word)}.`,
        `Write \`${found.word} ${found.name}\`.`,
      );
    }
    return found;
  }

  /**
   * Records an alteration, and warns if it overlaps one from an unrelated file. `headings` are the lines that a
   * `change` touches. Without them, the whole entity is altered.
   */
  private noteAlteration(entity: Entity, span: Span, headings?: (string | undefined)[]): void {
    const overlaps = (other: Alteration): boolean =>
      !headings ||
      !other.headings ||
      headings.some((heading) => heading !== undefined && other.headings?.includes(heading));
    const earlier = this.alterations
      .get(entity)
      ?.findLast(
        (other) => other.span.file !== span.file && !this.isBuiltOn(span.file, other.span.file) && overlaps(other),
      );
    append(this.alterations, entity, { span, headings });
    if (!earlier) return;
    const message = `Two house rules alter ${entity.name}: ${placeOf(earlier.span)} and ${placeOf(span)}.`;
    this.report.warn(
      span,
      "house-rules-collide",
      message,
      "The later one wins. If that is meant, make this file extend the other.",
    );
  }

  private declare(line: Declaration, within?: Entity): void {
    const { name, form, mode } = line;
    const word = this.symbols.kind(line.word.text)?.name ?? line.word.text;
    const table = this.symbols.table(form);
    const present = table.get(keyOf(name.text));
    const old = mode ? this.find(name, word, form) : present;
    if (mode && !old) return;
    // A period of time has no content, so declaring it again does no harm.
    if (!mode && old?.word === "event" && !old.removed && isBareEvent(line)) return;
    if (!mode && old?.line && !old.removed && repeatsKind(line, old.line)) return;
    if (old && !mode && !old.removed && !(within && old.within === within && old.span.file !== name.span.file))
      return this.reportDuplicate(name, old, word, within && old.within && old.within !== within ? undefined : line);
    if (old?.within && within && mode && old.within !== within)
      this.report.warn(
        name.span,
        "belongs-elsewhere",
        `${old.name} belongs to ${old.within.name}, and still does. This alters it there, and does not give it to ${within.name}.`,
        `For one of ${within.name}'s own, leave out \`${mode}\` and choose another name.`,
      );

    const canNest = form === "feature" || form === "kind" || form === "creature";
    const frequency = line.form === "happening" ? line.frequency : undefined;
    const frequencyLines: Line[] = frequency
      ? [{ form: "frequency", frequency, span: frequency.span, colon: false, body: [] }]
      : [];
    const own = canNest ? line.body.filter((member) => !isNested(member)) : [...frequencyLines, ...line.body];
    if (old && mode)
      this.noteAlteration(
        old,
        name.span,
        mode === "change" && own.length > 0 ? own.map((member) => headingOf(member, canNest)) : undefined,
      );
    const entity: Entity =
      old?.form === form ? old : { name: name.text, form, word, span: name.span, body: [], within };
    if (mode === "change" && entity.line) {
      entity.line = { ...entity.line, ...definedFields(line) } as Declaration;
      if (form === "happening" || form === "feature" || form === "creature") warnOfAddedSteps(entity, own, this.report);
      entity.body = form === "example" ? own : mergeLines(entity.body, own, canNest);
    } else {
      for (const inner of this.nested.get(entity) ?? []) inner.removed = { span: name.span, byName: false };
      Object.assign(entity, {
        word,
        line,
        body: own,
        span: name.span,
        removed: undefined,
        within: mode ? entity.within : within,
      });
    }
    table.set(keyOf(name.text), entity);
    if (within) append(this.nested, within, entity);
    if (canNest) for (const inner of line.body) if (isNested(inner)) this.declare(inner, entity);
    if (line.form === "die")
      for (const face of line.faces)
        if (Array.isArray(face)) for (const symbol of face) this.declareWord(symbol, "symbol");
  }

  private remove({ name, word, span }: LineOf<"remove">): void {
    const entity = this.find(name, word?.text, namespaceOfWord(word?.text));
    if (!entity) return;
    this.noteAlteration(entity, name.span);
    entity.removed = { span, byName: true };
    for (const inner of this.nested.get(entity) ?? []) inner.removed = { span, byName: false };
  }

  private rename({ name, word, to }: LineOf<"rename">): void {
    const entity = this.find(name, word?.text, namespaceOfWord(word?.text));
    if (!entity) return;
    const table = this.symbols.table(entity.form);
    const taken = table.get(keyOf(to.text));
    if (taken && taken !== entity) return this.reportDuplicate(to, taken, entity.word);
    // The old name stays in the table, for the files that were written before the new one.
    table.set(keyOf(to.text), entity);
    Object.assign(entity, { name: to.text, renamedAt: to.span });
  }

  /** A feature's first word must be a kind, which may be declared further down. */
  checkKinds(): void {
    for (const feature of this.symbols.each("feature")) {
      if (feature.span === BUILT_IN || BUILT_IN_KINDS.includes(feature.word)) continue;
      const { word } = feature.line;
      const kind = this.symbols.kind(word.text);
      if (kind) feature.word = kind.name;
      else if (!this.report.suppressedNames.has(keyOf(word.text))) this.reportUnknownKind(word);
    }
  }

  private reportUnknownKind(word: Name): void {
    const kinds = this.symbols.names("kind");
    const own = ownWordFor(word.text, kinds);
    if (own !== undefined)
      return this.report.error(
        word.span,
        "unknown-kind",
        `There is no kind called ${word.text}.`,
        `This game calls that ${article(own)}. For a separate kind, add the line \`kind ${word.text}\`.`,
        rewrite(word.span, own),
      );
    const unknownStart = diagnoseUnknownStart(word.text, word.span, kinds);
    if (unknownStart) return this.report.add({ severity: "error", ...unknownStart, span: word.span });
    const others =
      kinds.length > 0
        ? `This game has ${kinds.join(", ")}. For a new one, add`
        : "Start the file with `extends` and a game that has it, or add";
    this.report.error(
      word.span,
      "unknown-kind",
      `There is no kind called ${word.text}.`,
      `${others} the line \`kind ${word.text}\`.`,
    );
  }
}

export function buildSymbolTable(
  layers: readonly ParsedFile[],
  report: Report,
  isBuiltOn: (file: string, base: string) => boolean,
): SymbolTable {
  const symbols = new SymbolTable(layers.map(({ source }) => source.name));
  const name = { text: OUT, span: BUILT_IN };
  const line: Declaration = {
    form: "feature",
    name,
    word: { text: "state", span: BUILT_IN },
    span: BUILT_IN,
    colon: false,
    body: [],
  };
  symbols
    .table("feature")
    .set(keyOf(OUT), { name: OUT, form: "feature", word: "state", span: BUILT_IN, line, body: [] });
  report.symbols = symbols;
  const overlay = new Overlay(symbols, report, isBuiltOn);
  for (const { lines } of layers) for (const topLine of lines) overlay.apply(withCounter(topLine));
  overlay.checkKinds();
  return symbols;
}
