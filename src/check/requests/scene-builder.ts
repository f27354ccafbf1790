// Builds scenes from names that a program already holds. Nothing is parsed, and everything is checked as a request is.
import type { EntrySyntax } from "../../../grammar/index.ts";
import type { Build, CastMember, Happening } from "../../graph/index.ts";
import type { Ruleset } from "../compile.ts";
import { checkBuild, checkSides, numbered } from "../declarations/builds.ts";
import { type CheckedScene, RequestChecker, type SceneSetting } from "./request-checker.ts";
import { finishFightScene } from "./fights.ts";
import { finishRollScene, isFriendly } from "./scenes.ts";

export interface CreatureParts {
  /** The creature to start from, if any, and the features to give it. */
  names: string[];
  /** Stats and tracks to set. */
  values?: [stat: string, value: number][];
}

/** One builder makes one scene. `roll` and `fight` throw a `RulesError` if anything that it was given is wrong. */
export class SceneBuilder {
  private readonly ruleset: Ruleset;
  private readonly setting: SceneSetting;
  private readonly request: RequestChecker;

  constructor(ruleset: Ruleset, setting: SceneSetting) {
    this.ruleset = ruleset;
    this.setting = setting;
    this.request = new RequestChecker(ruleset, setting.roster);
  }

  private entry(text: string, value?: number): EntrySyntax {
    const { span } = this.request.name("a name", text);
    return { name: { text, span }, value: value === undefined ? undefined : { form: "number", value, span }, span };
  }

  private entriesOf({ names, values = [] }: CreatureParts): EntrySyntax[] {
    return [...names.map((name) => this.entry(name)), ...values.map(([stat, value]) => this.entry(stat, value))];
  }

  private member(parts: CreatureParts, defaultName: string, side: number): CastMember {
    const { name, build, from, listed } = checkBuild(this.entriesOf(parts), this.request.scope, true);
    return { name: name ?? defaultName, side, build, from, listed };
  }

  /** The build of a creature that the caller will add to the cast itself. */
  buildOf(parts: CreatureParts): Build {
    return this.member(parts, "", 1).build;
  }

  roll(
    happening: Happening,
    actor: CreatureParts,
    target: CreatureParts | undefined,
    tags: readonly string[],
  ): CheckedScene {
    const cast = [this.member(actor, "Actor", 1)];
    if (target) cast.push(this.member(target, "Target", isFriendly(happening) ? 1 : 2));
    return finishRollScene(this.ruleset, { ...this.setting, what: happening.name }, this.request, {
      happening,
      cast: numbered(cast),
      entries: tags.map((tag) => this.entry(tag)),
      isKnownName: true,
    });
  }

  fight(sides: readonly (readonly CreatureParts[])[]): CheckedScene {
    const entries = sides.map((side) => side.map((parts) => ({ count: 1, entries: this.entriesOf(parts) })));
    return finishFightScene(this.ruleset, this.setting, this.request, checkSides(entries, this.request.scope, true));
  }
}
