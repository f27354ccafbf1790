// Every name in the rules, with what it means. Most names are the same everywhere, and are simply looked up. For the
// rest, the checker has said what it found.
import type { Line, Name, Span } from "../../../grammar/index.ts";
import {
  type Entity,
  type EntityForm,
  findInflected,
  type FullChecker,
  isA,
  isDeclaration,
  inflectionsOf,
  parseCached,
  type Shape,
  namespaceOfWord,
} from "../../check/index.ts";
import { keyOf, locator, parseFragment, type Source } from "../../syntax/index.ts";
import { type SemanticModel, type Sighting, startOf } from "./semantic-model.ts";
import { partsOf } from "./tree.ts";

export type Meaning = {
  /** The same for every mention of one thing by one name, in any survey of the same files. */
  key: string;
  /** Where it is declared, as the rules now stand. */
  home: Span;
} & (
  { is: "entity"; entity: Entity } | { is: "part"; shape: Shape; line: Line } | { is: "local" | "question" | "file" }
);

export interface Mention extends Name {
  /** `do Damage with Amount` names a value of each of two happenings, and an `answer` every question of that name. */
  meanings: Meaning[];
  declares: boolean;
  /** The line that it stands in, after those that hold it. */
  lines: Line[];
}

const isName = (part: object): part is Name => "text" in part && "span" in part && !("form" in part);

function partMeaning(text: string, shape: Shape, sort: "parts" | "outcomes"): Meaning[] {
  const lineIn = (one?: Shape): Line | undefined =>
    one && (sort === "parts" ? findInflected(one.parts, text)?.line : findInflected(one.outcomes, text));
  let root = shape;
  while (root.parent && lineIn(root.parent)) root = root.parent;
  const line = lineIn(shape);
  const name = line && "name" in line ? line.name : undefined;
  const key = `${sort} ${keyOf(name?.text ?? "")} of ${keyOf(root.entity?.line.name.text ?? root.name)}`;
  return line && name ? [{ is: "part", key, home: name.span, shape, line }] : [];
}

const localMeaning = (home: Span): Meaning => ({ is: "local", key: `local at ${startOf(home)}`, home });

/** An inherited line is read once for each heir. What it means for the happening that has it comes first. */
function sighted({ text }: Name, sightings: Sighting[]): Meaning[] {
  const depth = (one: Sighting): number => ("shape" in one ? one.shape.lineage.length : 0);
  const meanings = sightings.flatMap((one) =>
    ("home" in one ? [localMeaning(one.home)] : partMeaning(text, one.shape, one.sort)).map((meaning) => ({
      meaning,
      depth: depth(one),
    })),
  );
  const best = new Map<string, (typeof meanings)[number]>();
  for (const one of meanings)
    if (one.depth < (best.get(one.meaning.key)?.depth ?? Infinity)) best.set(one.meaning.key, one);
  return [...best.values()].map(({ meaning }) => meaning);
}

class Finder {
  readonly mentions: Mention[] = [];
  private readonly survey: SemanticModel;
  private readonly checker: FullChecker;

  constructor(survey: SemanticModel, checker: FullChecker) {
    this.survey = survey;
    this.checker = checker;
  }

  private declared(text: string, form: EntityForm): Meaning[] {
    const table = this.checker.symbols.table(form);
    const key = [keyOf(text), ...inflectionsOf(text)].find((one) => table.has(one));
    const entity = key === undefined ? undefined : table.get(key);
    const space = table === this.checker.symbols.table("feature") ? "name" : form;
    return entity ? [{ is: "entity", key: `${space} ${key}`, home: entity.span, entity }] : [];
  }

  private used(name: Name, [top]: Line[]): Meaning[] {
    const seen = sighted(name, this.survey.sightingsOf(name));
    if (seen.length > 0) return seen;
    const kind = /^\p{Ll}/u.test(name.text) ? this.declared(name.text, "kind") : [];
    if (kind.length > 0) return kind;
    const given = top?.body.find((line) => line.form === "given" && keyOf(line.name.text) === keyOf(name.text));
    const isCreature = this.checker.symbols.lookup(name.text)?.form === "creature";
    return given?.form === "given" && !isCreature
      ? [localMeaning(given.name.span)]
      : this.declared(name.text, "feature");
  }

  /** What a name means by its place in its line, and whether it is declared there. Any other name is a use. */
  private headed(name: Name, line: Line, parent: Line | undefined, source: Source): [Meaning[], boolean] | undefined {
    if ("word" in line && name === line.word) return [this.declared(name.text, "kind"), false];
    if (isDeclaration(line) && name === line.name)
      return [this.declared(name.text, line.form), !line.mode && parent?.form !== "example"];
    const owner = parent?.form === "happening" ? this.checker.symbols.lookup(parent.name.text) : undefined;
    const shape = isA(owner, "happening") ? this.checker.shape(owner) : undefined;
    switch (line.form) {
      case "extends": {
        const base = this.survey.shelf.find(name.text, source);
        return [base ? [{ is: "file", key: `file ${base.name}`, home: locator(base)(0, 0) }] : [], false];
      }
      case "remove":
      case "rename":
        return [this.declared(name.text, namespaceOfWord(line.word?.text)), name !== line.name];
      case "tag":
        return line.names.includes(name) && !parent ? [this.declared(name.text, "tag"), true] : undefined;
      case "outcome":
        if (name !== line.name && name !== line.parent) return undefined;
        return [shape ? partMeaning(name.text, shape, "outcomes") : [], name === line.name];
      case "value":
      case "roll":
      case "let":
        if (name !== line.name) return undefined;
        return [
          shape && line.form !== "let" ? partMeaning(name.text, shape, "parts") : [localMeaning(name.span)],
          true,
        ];
      case "do":
        return name === line.keep ? [[localMeaning(name.span)], true] : undefined;
      case "given":
        return name === line.name ? [this.used(name, parent ? [parent] : []), true] : undefined;
      case "may":
      case "choose":
        if (name !== line.question || parent?.form === "creature") return undefined;
        if (line.form === "choose" && line.source) return [[localMeaning(name.span)], true];
        return [[{ is: "question", key: `question ${keyOf(name.text)}`, home: name.span }], true];
      case "answer":
        return name === line.question ? [[], false] : undefined;
      default:
        return undefined;
    }
  }

  /** The names in a line, with those in the braces of its message. */
  private namesIn(line: Line, source: Source): Name[] {
    const message = line.form === "say" ? line.text : line.form === "require" ? line.message : undefined;
    const names = partsOf(line).filter(isName);
    if (!message) return line.form === "option" ? [] : names;
    const { span } = message;
    const inBraces = [...source.text.slice(span.start, span.end).matchAll(/\{[^{}]+\}/g)].flatMap((found) => {
      const within = {
        ...span,
        start: span.start + found.index + 1,
        end: span.start + found.index + found[0].length - 1,
      };
      return partsOf(parseFragment(source, (grammar) => grammar.expression(), within).result).filter(isName);
    });
    return [...names.filter((name) => name !== message), ...inBraces];
  }

  read(source: Source, lines: readonly Line[], above: Line[] = []): void {
    for (const line of lines) {
      const path = [...above, line];
      for (const name of this.namesIn(line, source)) {
        const [meanings, declares] = this.headed(name, line, above.at(-1), source) ?? [this.used(name, path), false];
        this.mentions.push({ ...name, meanings, declares, lines: path });
      }
      this.read(source, line.body, path);
    }
  }
}

const asks = (line?: Line): boolean =>
  line?.form === "may" ||
  line?.form === "choose" ||
  (line?.form === "value" && line.content !== undefined && !("formula" in line.content));

const found = new WeakMap<SemanticModel, Mention[]>();

/** In the order of the files. A name that means nothing is left out. */
export function mentionsOf(survey: SemanticModel): Mention[] {
  const known = found.get(survey);
  if (known || !survey.draft) return known ?? [];
  const finder = new Finder(survey, survey.draft.checker);
  for (const source of survey.sources) finder.read(source, parseCached(source).lines);
  const questions = finder.mentions.filter(({ declares, lines }) => declares && asks(lines.at(-1)));
  for (const mention of finder.mentions) {
    const line = mention.lines.at(-1);
    if (line?.form !== "answer" || line.question.span !== mention.span) continue;
    const answered = questions.flatMap(({ text, meanings }) => (keyOf(text) === keyOf(mention.text) ? meanings : []));
    mention.meanings = [...new Map(answered.map((one) => [one.key, one])).values()];
  }
  const mentions = finder.mentions.filter(({ meanings }) => meanings.length > 0);
  found.set(survey, mentions);
  return mentions;
}
