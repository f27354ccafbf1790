import {
  applyFixes,
  type Edit,
  hoverMarkdown,
  LanguageService,
  declaredNames,
  type CursorPosition,
  formOf,
  GameReference,
  type Listing,
  type Place,
  previewOf,
  readBack,
  rebuildModel,
  shelfOf,
  type Source,
} from "../engine/editor.ts";
import { serve } from "../workers/serve.ts";

let sources: Source[] = [];
let cachedService: LanguageService | undefined;
const service = (): LanguageService => (cachedService ??= new LanguageService(sources, shelfOf(sources)));

let cachedReference: GameReference | undefined;
const reference = (): GameReference => (cachedReference ??= new GameReference(service().model));

/** An unchanged file keeps its identity, and so is not parsed again. */
const known = (file: Source): Source =>
  sources.find(({ name, text }) => name === file.name && text === file.text) ?? file;

/** The old and the new name of a rename, if it is a name that a character sheet or a saved game can hold. */
function namesChangedBy(edits: readonly Edit[]): [from: string, to: string] | undefined {
  const { model } = service();
  const editsIn = (file: string): Edit[] => edits.filter(({ span }) => span.file === file);
  const texts = new Map(model.sources.map(({ name, text }) => [name, applyFixes(text, editsIn(name))]));
  const namesIn = ({ ruleset }: typeof model): string[] => (ruleset ? declaredNames(ruleset.graph) : []);
  const before = namesIn(model);
  const after = namesIn(rebuildModel(model, texts));
  const from = before.find((name) => !after.includes(name));
  const to = after.find((name) => !before.includes(name));
  return from && to ? [from, to] : undefined;
}

const api = {
  open(given: Source[]): void {
    sources = given.map(known);
    cachedService = undefined;
    cachedReference = undefined;
  },
  completions: (cursor: CursorPosition) => service().completions(cursor),
  hover(cursor: CursorPosition) {
    const hover = service().hover(cursor);
    return hover && { span: hover.span, markdown: hoverMarkdown(hover) };
  },
  definition: (cursor: CursorPosition) => service().definition(cursor),
  uses: (cursor: CursorPosition) => service().references(cursor),
  nameToRename: (cursor: CursorPosition) => service().nameToRename(cursor),
  rename(cursor: CursorPosition, to: string, editable: string[]) {
    const edits = service().rename(cursor, { to, canEdit: (file) => editable.includes(file) });
    return { edits, names: namesChangedBy(edits) };
  },
  format: (file: string) => service().format(file),
  outline: (file: string) => service().outline(file),
  preview: (given: Source[], place: Place) => previewOf(given.map(known), place),
  readBack: (file: string) => ({
    file: sources.find(({ name }) => name === file),
    blocks: readBack(service().model, file),
  }),
  formOf(source: string) {
    const graph = service().model.draft?.graph;
    return graph && formOf(source, graph);
  },
  contents: () => reference().contents(),
  search: (typed: string) => reference().search(typed),
  page: (listing: Listing) => reference().page(listing),
};

export type ServiceApi = typeof api;
serve(api);
