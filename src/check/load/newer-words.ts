// What lets a later release add words and names without breaking a file that already uses them: the newer one yields.
//
// A bundled file lists its newer declarations under the line `additions`. If a file that is laid over it declares one of
// those names, the addition is renamed, so both keep their meaning. Likewise `adventure` starts a declaration
// of its own only in rules that have no kind of that name.
import { type Declaration, type Line, linesWithin, type Name } from "../../../grammar/index.ts";
import { type Diagnostic, keyOf, type ParsedFile } from "../../syntax/index.ts";
import { inflectionsOf } from "../report.ts";

export const ADVENTURE = "adventure";

const additionsOf = ({ lines }: ParsedFile): Line[] => {
  const start = lines.findIndex(({ form }) => form === "additions");
  return start < 0 ? [] : lines.slice(start + 1);
};

/** The names that a line declares for the first time. A kind, an encounter or an example has a namespace of its own. */
function namesDeclaredBy(line: Line): { name: Name; space: string }[] {
  if (line.form === "tag") return line.names.map((name) => ({ name, space: "" }));
  if (line.form === "rename") return [{ name: line.to, space: "" }];
  if (line.form === "remove" || !("word" in line) || line.mode) return [];
  const space = ["kind", "encounter", "example"].includes(line.form) ? line.form : "";
  const symbols = line.form === "die" ? line.faces.flatMap((face) => (Array.isArray(face) ? face : [])) : [];
  return [line.name, ...symbols].map((name) => ({ name, space }));
}

/** A `tag` line declares only at the margin. An outcome or an example's creature would be hidden by a new name. */
function namesTakenBy({ lines }: ParsedFile, added: readonly Name[]): { name: Name; space: string }[] {
  // Lines that rewrite an addition know of it, and mean its own parts.
  const altersAddition = (line: Line): boolean =>
    "mode" in line && line.mode !== undefined && added.some(({ text }) => keyOf(text) === keyOf(line.name.text));
  const inner = linesWithin(lines.flatMap((line) => (altersAddition(line) ? [] : line.body))).filter(
    ({ form }) => form !== "tag",
  );
  const parts = inner.flatMap((line) =>
    ["outcome", "value", "given"].includes(line.form) && "name" in line && line.name ? [line.name] : [],
  );
  return [...[...lines, ...inner].flatMap(namesDeclaredBy), ...parts.map((name) => ({ name, space: "" }))];
}

/** A copy of a syntax tree with some names changed. */
function renamed<Node>(node: Node, names: ReadonlyMap<string, string>): Node {
  if (typeof node !== "object" || node === null) return node;
  if (Array.isArray(node)) return node.map((item: unknown) => renamed(item, names)) as Node;
  if ("text" in node && "span" in node && !("form" in node)) {
    const { text } = node as Name;
    return { ...node, text: names.get(keyOf(text)) ?? text };
  }
  return Object.fromEntries(
    Object.entries(node).map(([key, part]) => [key, key === "span" ? part : renamed(part, names)]),
  ) as Node;
}

function withAdditionsYielding(layers: readonly ParsedFile[]): ParsedFile[] {
  const result = [...layers];
  layers.forEach((layer, at) => {
    const added = additionsOf(layer);
    const own = [...added, ...added.flatMap(({ body }) => body.filter(({ form }) => form !== "tag"))].flatMap(
      namesDeclaredBy,
    );
    // A file with additions of its own is as new as these, and knows of them.
    const others = layers.filter((other) => other !== layer && additionsOf(other).length === 0);
    const taken = new Set(
      (own.length > 0 ? others : [])
        .flatMap((other) =>
          namesTakenBy(
            other,
            own.map(({ name }) => name),
          ),
        )
        .flatMap(({ name, space }) => [keyOf(name.text), ...inflectionsOf(name.text)].map((key) => `${space} ${key}`)),
    );
    const names = new Map(
      own
        .filter(({ name, space }) => taken.has(`${space} ${keyOf(name.text)}`))
        .map(({ name }) => [keyOf(name.text), `${name.text} (${layer.source.name})`]),
    );
    if (names.size === 0) return;
    result.forEach((other, index) => {
      if (index < at || additionsOf(other).length === 0) return;
      const later = additionsOf(other);
      result[index] = { ...other, lines: [...other.lines.slice(0, -later.length), ...renamed(later, names)] };
    });
  });
  return result;
}

/**
 * The creatures, encounters and adventures among a game's additions that hold one of these errors. A file that was right
 * before they were added may have changed what they are made of, as `change kind gear, one at a time` does.
 */
export function additionsBrokenBy(errors: readonly Diagnostic[], layers: readonly ParsedFile[]): Map<Line, Diagnostic> {
  const isReadyMade = (line: Line): boolean =>
    line.form === "creature" || line.form === "encounter" || ("word" in line && line.word?.text === ADVENTURE);
  const holds = (line: Line, { span }: Diagnostic): boolean =>
    span?.file === line.span.file &&
    linesWithin([line]).some((inner) => inner.span.start <= span.start && span.start <= inner.span.end);
  return new Map(
    layers
      .slice(0, -1)
      .flatMap(additionsOf)
      .filter(isReadyMade)
      .flatMap((line) => errors.filter((error) => holds(line, error)).map((error) => [line, error] as const)),
  );
}

/** `adventure Long Day:` is parsed as a feature of the kind `adventure`. */
function asNewerDeclaration(line: Line, kinds: ReadonlySet<string>): Line {
  if (
    line.form !== "feature" ||
    line.condition ||
    [line.word.text, ...inflectionsOf(line.word.text)].some((word) => kinds.has(word))
  )
    return line;
  const { condition: _, ...rest } = line;
  return line.word.text === ADVENTURE ? ({ ...rest, form: "happening", sort: "event" } satisfies Declaration) : line;
}

export function withNewerWordsYielding(layers: readonly ParsedFile[]): ParsedFile[] {
  const kinds = new Set(
    layers.flatMap(({ lines }) => lines.flatMap((line) => (line.form === "kind" ? [keyOf(line.name.text)] : []))),
  );
  return withAdditionsYielding(layers).map((layer) => {
    const added = new Set(additionsOf(layer));
    return {
      ...layer,
      lines: layer.lines.map((line) => asNewerDeclaration(line, added.has(line) ? new Set() : kinds)),
    };
  });
}
