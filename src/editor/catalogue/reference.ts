// The catalogue as the playground browses it: its contents, a search, and a page for each declaration.
import type { Span } from "../../../grammar/index.ts";
import type { Entity } from "../../check/index.ts";
import { keyOf } from "../../syntax/index.ts";
import { passageLines } from "../english/passages.ts";
import { type Block, blocksOf } from "../forms/blocks.ts";
import type { SemanticModel } from "../service/semantic-model.ts";
import { BUILT_IN_WORDS, type BuiltInWord, builtInWordNamed } from "./built-in.ts";
import { Catalogue, type Description, entitiesOf, type Listing } from "./catalogue.ts";
import { type HouseRuleLines, houseRuleLinesFor } from "./edits.ts";
import { type Recipe, recipesFor } from "./recipes.ts";
import { entitiesNear, ownersOfPart } from "./search.ts";
import { groupMeaning } from "./wording.ts";

export interface ReferencePage extends Description {
  /** What a house rule would write to change, replace or remove it. */
  lines: HouseRuleLines;
  /** The top-level block that has the last word on it: the one that removes, changes or declares it. */
  decidedBy?: Block;
}

const MOST_FOUND = 40;

export class GameReference {
  private readonly model: SemanticModel;
  private readonly catalogue: Catalogue;

  constructor(model: SemanticModel) {
    this.model = model;
    this.catalogue = new Catalogue(model);
  }

  contents(): {
    groups: { word: string; meaning?: string; members: Listing[] }[];
    words: readonly BuiltInWord[];
    recipes: Recipe[];
  } {
    const groups = this.catalogue.groups().map((group) => ({ ...group, meaning: groupMeaning(group.word) }));
    return { groups, words: BUILT_IN_WORDS, recipes: recipesFor(this.model.sources) };
  }

  /** The nearest first, each with its author's words or else its first sentence. */
  search(typed: string): {
    found: (Listing & { summary: string })[];
    more: number;
    word?: BuiltInWord;
    recipes: Recipe[];
  } {
    const { model, catalogue } = this;
    const says = (entity: Entity): boolean =>
      keyOf(passageLines(catalogue.englishOf(entity), (text) => text).join(" ")).includes(keyOf(typed.trim()));
    const all = [
      ...new Set([...ownersOfPart(model, typed), ...entitiesNear(model, typed), ...entitiesOf(model).filter(says)]),
    ];
    const found = all.slice(0, MOST_FOUND).map((entity) => {
      const text = entity.body.find((line) => line.form === "text")?.text;
      const english = passageLines(catalogue.englishOf(entity), (line) => line);
      return { ...catalogue.listingOf(entity), summary: text ?? english.join(" ") };
    });
    return {
      found,
      more: all.length - found.length,
      word: builtInWordNamed(typed),
      recipes: recipesFor(model.sources, typed),
    };
  }

  private blockAt(span: Span): Block | undefined {
    const file = this.model.sources.find(({ name }) => name === span.file);
    return file && blocksOf(file).find((block) => block.span.start <= span.start && span.start <= block.span.end);
  }

  page({ name, word }: Listing): ReferencePage | undefined {
    const entity = entitiesOf(this.model).find((one) => one.name === name && one.word === word);
    if (!entity) return undefined;
    const decidedBy = this.blockAt(entity.removed?.span ?? entity.line?.span ?? entity.span);
    return { ...this.catalogue.describe(entity), lines: houseRuleLinesFor(this.model, entity), decidedBy };
  }
}
