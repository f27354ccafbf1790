// A file's blocks in English, with each number that can be changed tied to its place in the source. The tie is found by
// reading the file back a second time with a different marker in place of each number, and seeing where the markers land.
import type { Line, Span } from "../../../grammar/index.ts";
import { isDeclaration, parseCached } from "../../check/index.ts";
import { keyOf, parseFile, type Source } from "../../syntax/index.ts";
import { passageLines } from "../english/passages.ts";
import { aboutEntity, isFreeOfErrors, passagesWithin } from "../service/hover.ts";
import { rebuildModel, type SemanticModel } from "../service/semantic-model.ts";
import { applyFixes, type Edit } from "../service/tidy.ts";
import { partsOf } from "../service/tree.ts";
import { type Block, blocksOf } from "./blocks.ts";
import { purposeOf } from "./reading.ts";

export interface SourceNumber {
  value: number;
  span: Span;
}

export interface BlockReading extends Block {
  /** The author's own words. */
  text?: string;
  hasForm: boolean;
  /** Empty if the block has an error, or has no English. */
  lines: { depth: number; pieces: (string | SourceNumber)[] }[];
}

const FIRST_MARKER = 70_001;
/** A number by itself, or else quoted text, whose numbers are only words. */
const NUMBER_IN_ENGLISH = /(“[^”]*”|(?<![\p{L}\d.])\d+(?![\p{L}\d]))/u;

/** The numbers of some lines, except those of dice and of a table's rows, which cannot be changed one at a time. */
function numbersIn(lines: readonly Line[], text: string): SourceNumber[] {
  return lines.flatMap((line) => {
    if (line.form === "example") return [];
    const parts = line.form === "on" ? [] : partsOf(line);
    const ofDice = new Set(parts.flatMap((part) => ("form" in part && part.form === "pool" ? partsOf(part) : [])));
    const own = parts.flatMap((part) => {
      if (!("form" in part) || part.form !== "number" || ofDice.has(part)) return [];
      const { value, span } = part as unknown as SourceNumber;
      return text.slice(span.start, span.end) === String(value) ? [{ value, span }] : [];
    });
    return [...own, ...numbersIn(line.body, text)];
  });
}

interface English {
  text?: string;
  lines: { depth: number; text: string }[];
}

function englishOf(block: Block | undefined, model: SemanticModel, file: Source): English {
  const isWithin = (span: Span): boolean =>
    block !== undefined && span.file === file.name && span.start >= block.span.start && span.end <= block.span.end;
  const top = parseCached(file).lines.find(({ span }) => isWithin(span));
  const { draft } = model;
  const entity = top && isDeclaration(top) && draft?.checker.symbols.table(top.form).get(keyOf(top.name.text));
  if (!top || !entity || !draft || !isFreeOfErrors(model, [top]) || !block) return { lines: [] };
  const about = aboutEntity(entity, model, draft.graph);
  const isWhole = isWithin(entity.span) || (top.form !== "feature" && top.form !== "happening");
  const lines: English["lines"] = [];
  passageLines(isWhole ? about.passages : passagesWithin(about.passages, block.span), (text, depth) => {
    lines.push({ text, depth });
    return text;
  });
  return { text: isWhole ? about.text : undefined, lines };
}

/** A value is tied only if it stands in the sentence exactly as often as markers for it do. */
function piecesOf(text: string, marked: string, numbers: readonly SourceNumber[]): (string | SourceNumber)[] {
  const pieces = text.split(NUMBER_IN_ENGLISH);
  const landed = marked.split(NUMBER_IN_ENGLISH).flatMap((piece) => numbers[Number(piece) - FIRST_MARKER] ?? []);
  return pieces.map((piece, at) => {
    const tied = landed.filter(({ value }) => String(value) === piece);
    const isCertain = tied.length === pieces.filter((one) => one === piece).length;
    return (isCertain && tied[pieces.slice(0, at).filter((one) => one === piece).length]) || piece;
  });
}

export function readBack(model: SemanticModel, name: string): BlockReading[] {
  const file = model.sources.find((source) => source.name === name);
  if (!file) return [];
  const blocks = blocksOf(file);
  const numbers = numbersIn(parseCached(file).lines, file.text);
  const markers = numbers.map(({ span }, index) => ({ span, text: String(FIRST_MARKER + index) }));
  const switchedOn = blocks.flatMap(({ isOff, span, source }) => (isOff ? [{ span, text: source }] : []));
  const readerWith = (edits: readonly Edit[]): ((index: number) => English) => {
    const edited = edits.length > 0 ? rebuildModel(model, new Map([[name, applyFixes(file.text, edits)]])) : model;
    const editedFile = edited.sources.find((source) => source.name === name) ?? file;
    const editedBlocks = edited === model ? blocks : blocksOf(editedFile);
    return (index) => englishOf(editedBlocks[index], edited, editedFile);
  };
  const asItIs = readerWith([]);
  const withMarkers = readerWith(markers);
  const withAllOn = readerWith(switchedOn);
  return blocks.map((block, index) => {
    const { text, lines } = (block.isOff ? withAllOn : asItIs)(index);
    const markedLines = withMarkers(index).lines;
    const markedAt = (at: number): string => (markedLines.length === lines.length ? (markedLines[at]?.text ?? "") : "");
    const [top] = parseFile({ name, text: block.source }).lines;
    return {
      ...block,
      text,
      hasForm: top !== undefined && model.draft !== undefined && purposeOf(top, model.draft.graph) !== undefined,
      lines: lines.map((line, at) => ({ depth: line.depth, pieces: piecesOf(line.text, markedAt(at), numbers) })),
    };
  });
}
