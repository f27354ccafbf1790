// What a sweep asks about: fights or a roll, what is measured, and the scenes for each value of its ranges.
import {
  type CheckedScene,
  fightScene,
  namesStage,
  RequestChecker,
  rollScene,
  type Ruleset,
} from "../../check/index.ts";
import { type Scene, stepsIn } from "../../graph/index.ts";
import { type Diagnostic, fail } from "../../syntax/index.ts";
import { listed } from "../../util/index.ts";
import type { Sweep } from "../answers.ts";
import type { SweepRequest } from "../requests.ts";
import { type Family, familyIn } from "./families.ts";
import { rangeFiller, rangesIn } from "./ranges.ts";

type Sides = readonly (readonly string[])[];

/** The question with one value from each range. It has a scene for each of the sweep's `fights`. */
export interface Setting {
  family: Family | undefined;
  scenes: Scene[];
  warnings: Diagnostic[];
}

export class SweptQuestion {
  readonly ruleset: Ruleset;
  readonly request: SweepRequest;
  readonly ranges: ReturnType<typeof rangesIn>;
  readonly warnings: Diagnostic[];
  /** Each creature in a text of its own. For a roll, they are the actor and the target. */
  readonly sides: Sides;
  /** The index of the side that is an encounter or an adventure, or -1. */
  private readonly stageSide: number;

  constructor(ruleset: Ruleset, request: SweepRequest) {
    this.ruleset = ruleset;
    this.request = request;
    const { sides = [], what, by, on, each } = request;
    if (what !== undefined && (each || request.next?.length))
      fail({
        code: "bad-field",
        message: "A roll has no opponents to meet one after another.",
        hint: "Leave out `each` and `next`.",
      });
    if (what === undefined && (by ?? on ?? request.with) !== undefined)
      fail({
        code: "bad-field",
        message: "`by`, `on` and `with` belong to a roll, and this is a fight.",
        hint: "Leave them out.",
      });
    const checker = new RequestChecker(ruleset, request.roster);
    const isStage = (texts: readonly string[]): boolean => namesStage(texts, checker);
    const areStages = sides.length === 2 && (each ? sides[1]!.every((text) => isStage([text])) : isStage(sides[1]!));
    this.stageSide = areStages ? 1 : -1;
    this.sides =
      what === undefined
        ? sides.map((texts, side) =>
            side === this.stageSide ? texts : texts.flatMap((text) => checker.castEntryTexts(`side ${side + 1}`, text)),
          )
        : [by, on].map((who) => (who?.trim() ? [who] : []));
    this.warnings = checker.warnings();
    const texts: string[] = [];
    this.rewritten((text) => (texts.push(text), text));
    this.ranges = rangesIn(texts);
  }

  /** The request with each text that may hold a range rewritten, always in the same order. */
  private rewritten(rewrite: (text: string) => string): SweepRequest & { sides: Sides } {
    const { options, next, with: tags } = this.request;
    return {
      ...this.request,
      sides: this.sides.map((side) => side.map(rewrite)),
      next: next?.map((stage) => stage.map(rewrite)),
      with: tags && rewrite(tags),
      options: options?.map(rewrite),
    };
  }

  /** With `each`, the creatures of the first side that does not vary are fought one at a time. */
  private lineUps(sides: Sides, family: Family | undefined): Sides[] {
    const isFixed = (side: readonly string[], at: number): boolean =>
      at + 1 !== family?.side && rangesIn(side).length === 0;
    const split = !this.request.each
      ? -1
      : this.stageSide >= 0
        ? this.stageSide
        : Math.max(0, this.sides.findIndex(isFixed));
    return sides[split]?.map((who) => sides.with(split, [who])) ?? [sides];
  }

  private sceneOf(request: SweepRequest, sides: Sides): CheckedScene {
    const { what, encounter } = request;
    if (what !== undefined) return rollScene(this.ruleset, { ...request, what, by: sides[0]?.[0], on: sides[1]?.[0] });
    const { encounter: _, ...rest } = request;
    return fightScene(this.ruleset, encounter === undefined ? { ...rest, sides } : { ...rest, encounter });
  }

  settingOf(rangeValues: readonly (number | boolean)[]): Setting {
    const request = this.rewritten(rangeFiller(rangeValues));
    // A range in the family's own text may decide which members its `require` lines allow.
    const family = familyIn(
      this.ruleset,
      request.sides.filter((_, side) => side !== this.stageSide),
      request,
    );
    const checked = this.lineUps(request.sides, family).map((sides) => this.sceneOf(request, sides));
    return { family, scenes: checked.map(({ scene }) => scene), warnings: checked.flatMap(({ warnings }) => warnings) };
  }

  /** The scene in which side 1 meets these foes, in place of side 2. */
  sceneAgainst(foes: readonly string[]): Scene {
    return this.sceneOf(this.request, this.sides.with(1, foes)).scene;
  }

  /** Such as `Hrolf vs Monster`, or `Attack by Brun on Ogre`. */
  names({ family }: Setting): string[] {
    const { what, encounter, next = [], with: tags } = this.request;
    if (what !== undefined) {
      const [[by] = [], [on] = []] = this.sides;
      return [[what, by && `by ${by}`, on && `on ${on}`, tags && `with ${tags}`].filter(Boolean).join(" ")];
    }
    const joined = (texts: readonly string[]): string => texts.join(" + ");
    return this.lineUps(this.sides, family).map((sides) =>
      [encounter ?? sides.map(joined).join(" vs "), ...next.map(joined)].join(" then "),
    );
  }

  /** Undefined if it is side 1's chance of winning. Anything that has no mean is refused. */
  measure({ scenes }: Pick<Setting, "scenes">): Sweep["measure"] {
    const { what, of } = this.request;
    if (what === undefined && of === undefined) return undefined;
    const name = of ?? what!;
    const { sort } = stepsIn(scenes[0]!.steps).findLast((step) => step.do === "report")?.value ?? {};
    if (sort === "number" || sort === "flag") return { name, unit: sort === "flag" ? "chance" : "mean" };
    const called = scenes[0]!.steps.flatMap((step) => (step.do === "call" ? [step.call.happening] : []));
    const { outcomes = [] } = this.ruleset.graph.happenings.find((one) => called.includes(one.name)) ?? {};
    const examples = outcomes.slice(0, 2).map((outcome) => `\`${outcome.name}\``);
    return fail({
      code: "not-a-measure",
      message: `${name} is not a number or a yes or no, so its rows cannot be held against each other.`,
      hint: `Say what to measure${examples.length > 0 ? `, such as ${listed(examples)}` : ""}. Give it with --of.`,
    });
  }
}
