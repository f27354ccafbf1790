// An index of every name in the rules, with the declaration that it is bound to. Global names are looked up in the
// symbol table. Locals, values and outcomes depend on scope, so the checker's resolutions are used for those.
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
import { type SemanticModel, type Resolution, startKeyOf } from "./semantic-model.ts";
import { partsOf } from "./tree.ts";

export type Binding = {
  /** Equal for every reference to one declaration by one name, in any model of the same files. */
  key: string;
  /** The declaration that is in force, which may be a house rule's. */
  declaredAt: Span;
} & (
  { is: "entity"; entity: Entity } | { is: "part"; shape: Shape; line: Line } | { is: "local" | "question" | "file" }
);

export interface NameReference extends Name {
  /**
   * Usually one. `do Damage with Amount` names a value of two happenings, and an `answer` every question of its name.
   */
  bindings: Binding[];
  declares: boolean;
  /** The lines that enclose the name, outermost first and ending with its own. */
  lines: Line[];
}

const isName = (part: object): part is Name => "text" in part && "span" in part && !("form" in part);

function partBinding(text: string, shape: Shape, sort: "parts" | "outcomes"): Binding[] {
  const lineIn = (one?: Shape): Line | undefined =>
    one && (sort === "parts" ? findInflected(one.parts, text)?.line : findInflected(one.outcomes, text));
  let root = shape;
  while (root.parent && lineIn(root.parent)) root = root.parent;
  const line = lineIn(shape);
  const name = line && "name" in line ? line.name : undefined;
  const key = `${sort} ${keyOf(name?.text ?? "")} of ${keyOf(root.entity?.line.name.text ?? root.name)}`;
  return line && name ? [{ is: "part", key, declaredAt: name.span, shape, line }] : [];
}

const localBinding = (declaredAt: Span): Binding => ({
  is: "local",
  key: `local at ${startKeyOf(declaredAt)}`,
  declaredAt,
});

/** An inherited line is checked once for each heir. Of bindings with one key, that of the topmost happening is kept. */
function resolvedBindings({ text }: Name, resolutions: Resolution[]): Binding[] {
  const depth = (one: Resolution): number => ("shape" in one ? one.shape.lineage.length : 0);
  const bindings = resolutions.flatMap((one) =>
    ("declaredAt" in one ? [localBinding(one.declaredAt)] : partBinding(text, one.shape, one.sort)).map((binding) => ({
      binding,
      depth: depth(one),
    })),
  );
  const best = new Map<string, (typeof bindings)[number]>();
  for (const one of bindings)
    if (one.depth < (best.get(one.binding.key)?.depth ?? Infinity)) best.set(one.binding.key, one);
  return [...best.values()].map(({ binding }) => binding);
}

class ReferenceCollector {
  readonly references: NameReference[] = [];
  private readonly model: SemanticModel;
  private readonly checker: FullChecker;

  constructor(model: SemanticModel, checker: FullChecker) {
    this.model = model;
    this.checker = checker;
  }

  private declared(text: string, form: EntityForm): Binding[] {
    const table = this.checker.symbols.table(form);
    const key = [keyOf(text), ...inflectionsOf(text)].find((one) => table.has(one));
    const entity = key === undefined ? undefined : table.get(key);
    const space = table === this.checker.symbols.table("feature") ? "name" : form;
    return entity ? [{ is: "entity", key: `${space} ${key}`, declaredAt: entity.span, entity }] : [];
  }

  private bindingsOfUse(name: Name, [top]: Line[]): Binding[] {
    if (this.model.isBuiltInWord(name.span)) return [];
    const seen = resolvedBindings(name, this.model.resolutionsOf(name));
    if (seen.length > 0) return seen;
    const kind = /^\p{Ll}/u.test(name.text) ? this.declared(name.text, "kind") : [];
    if (kind.length > 0) return kind;
    const given = top?.body.find((line) => line.form === "given" && keyOf(line.name.text) === keyOf(name.text));
    const isCreature = this.checker.symbols.lookup(name.text)?.form === "creature";
    return given?.form === "given" && !isCreature
      ? [localBinding(given.name.span)]
      : this.declared(name.text, "feature");
  }

  /**
   * The bindings of a name whose position in its line decides them, and whether it is declared there. Otherwise
   * undefined.
   */
  private bindingsByPosition(
    name: Name,
    line: Line,
    parent: Line | undefined,
    source: Source,
  ): [Binding[], boolean] | undefined {
    if ("word" in line && name === line.word) return [this.declared(name.text, "kind"), false];
    if (isDeclaration(line) && name === line.name)
      return [this.declared(name.text, line.form), !line.mode && parent?.form !== "example"];
    const owner = parent?.form === "happening" ? this.checker.symbols.lookup(parent.name.text) : undefined;
    const shape = isA(owner, "happening") ? this.checker.shape(owner) : undefined;
    switch (line.form) {
      case "extends": {
        const base = this.model.resolver.find(name.text, source);
        return [base ? [{ is: "file", key: `file ${base.name}`, declaredAt: locator(base)(0, 0) }] : [], false];
      }
      case "remove":
      case "rename":
        return [this.declared(name.text, namespaceOfWord(line.word?.text)), name !== line.name];
      case "tag":
        return line.names.includes(name) && !parent ? [this.declared(name.text, "tag"), true] : undefined;
      case "outcome":
        if (name !== line.name && name !== line.parent) return undefined;
        return [shape ? partBinding(name.text, shape, "outcomes") : [], name === line.name];
      case "value":
      case "roll":
      case "let":
        if (name !== line.name) return undefined;
        return [
          shape && line.form !== "let" ? partBinding(name.text, shape, "parts") : [localBinding(name.span)],
          true,
        ];
      case "do": {
        if (name === line.keep) return [[localBinding(name.span)], true];
        const isEncounter =
          name === line.call.happening && this.checker.symbols.lookup(name.text)?.form !== "happening";
        return isEncounter ? [this.declared(name.text, "encounter"), false] : undefined;
      }
      case "given":
        return name === line.name ? [this.bindingsOfUse(name, parent ? [parent] : []), true] : undefined;
      case "may":
      case "choose":
        if (name !== line.question || parent?.form === "creature") return undefined;
        if (line.form === "choose" && line.source) return [[localBinding(name.span)], true];
        return [[{ is: "question", key: `question ${keyOf(name.text)}`, declaredAt: name.span }], true];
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
        const [bindings, declares] = this.bindingsByPosition(name, line, above.at(-1), source) ?? [
          this.bindingsOfUse(name, path),
          false,
        ];
        this.references.push({ ...name, bindings, declares, lines: path });
      }
      this.read(source, line.body, path);
    }
  }
}

const asks = (line?: Line): boolean =>
  line?.form === "may" ||
  line?.form === "choose" ||
  (line?.form === "value" && line.content !== undefined && !("formula" in line.content));

const cache = new WeakMap<SemanticModel, NameReference[]>();

/** Every reference, in the order of the files. A name that is bound to nothing is left out. */
export function referencesOf(model: SemanticModel): NameReference[] {
  const known = cache.get(model);
  if (known || !model.draft) return known ?? [];
  const collector = new ReferenceCollector(model, model.draft.checker);
  for (const source of model.sources) collector.read(source, parseCached(source).lines);
  const questions = collector.references.filter(({ declares, lines }) => declares && asks(lines.at(-1)));
  for (const reference of collector.references) {
    const line = reference.lines.at(-1);
    if (line?.form !== "answer" || line.question.span !== reference.span) continue;
    const answered = questions.flatMap(({ text, bindings }) => (keyOf(text) === keyOf(reference.text) ? bindings : []));
    reference.bindings = [...new Map(answered.map((one) => [one.key, one])).values()];
  }
  const references = collector.references.filter(({ bindings }) => bindings.length > 0);
  cache.set(model, references);
  return references;
}
