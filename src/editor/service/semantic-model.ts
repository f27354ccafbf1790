// The semantic model: one check of the rules, with the name resolutions that the checker made on the way.
import type { Name, Span } from "../../../grammar/index.ts";
import {
  type CheckListener,
  compile,
  type Compiled,
  type Ruleset,
  type Shape,
  type SourceResolver,
} from "../../check/index.ts";
import type { Source } from "../../syntax/index.ts";
import { append } from "../../util/index.ts";

/** A cursor: a file by its name, and an offset in its text. */
export interface CursorPosition {
  file: string;
  offset: number;
}

/** What the checker resolved a scoped name to: a local, or a part or an outcome of a happening. */
export type Resolution = { declaredAt: Span } | { shape: Shape; sort: "parts" | "outcomes" };

export interface SemanticModel extends Compiled {
  resolver: SourceResolver;
  /** The ruleset as far as it could be checked, errors and all. Missing only if a file cannot be found. */
  draft?: Ruleset;
  resolutionsOf(name: Name): Resolution[];
  /** Whether the word that starts here is one such as `hero` or `round`, with its built-in meaning. */
  isBuiltInWord(start: Span): boolean;
}

export const containsCursor = (span: Span, { file, offset }: CursorPosition): boolean =>
  span.file === file && span.start <= offset && offset <= span.end;

export const startKeyOf = ({ file, start }: Span): string => `${file}:${start}`;

export function buildModel(
  roots: readonly Source[],
  resolver: SourceResolver,
  more: Partial<CheckListener> = {},
): SemanticModel {
  const resolutions = new Map<string, Resolution[]>();
  const builtInWords = new Set<string>();
  let draft: Ruleset | undefined;
  const compiled = compile(roots, resolver, {
    onScope: () => undefined,
    onUnknownName: () => undefined,
    onLocal: (name, declaredAt) => append(resolutions, startKeyOf(name.span), { declaredAt }),
    onPart: (name, shape, sort) => append(resolutions, startKeyOf(name.span), { shape, sort }),
    onBuiltInWord: ({ span }) => builtInWords.add(startKeyOf(span)),
    onChecked: (checked) => {
      draft = checked;
    },
    ...more,
  });
  return {
    ...compiled,
    resolver,
    draft,
    resolutionsOf: ({ span }) => resolutions.get(startKeyOf(span)) ?? [],
    isBuiltInWord: (span) => builtInWords.has(startKeyOf(span)),
  };
}

/** The same rules with some of their files rewritten. */
export function rebuildModel(
  { sources, resolver }: SemanticModel,
  texts: ReadonlyMap<string, string>,
  more?: Partial<CheckListener>,
): SemanticModel {
  const rewritten = new Map<string, Source>();
  const originals = new Map<Source, Source>();
  for (const source of sources) {
    const text = texts.get(source.name);
    const now = text === undefined ? source : { name: source.name, text };
    rewritten.set(source.name, now);
    originals.set(now, source);
  }
  const find: SourceResolver["find"] = (name, from) => {
    const found = resolver.find(name, originals.get(from) ?? from);
    return found && (rewritten.get(found.name) ?? found);
  };
  return buildModel(
    [...rewritten.values()],
    { find, names: (from) => resolver.names(originals.get(from) ?? from) },
    more,
  );
}
