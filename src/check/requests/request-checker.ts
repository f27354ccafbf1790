// Checks the fragments of a request against a compiled ruleset: the arguments of a command, or the cells of a roster.
// Each fragment becomes a source of its own, named by its label, so that diagnostics can point into it.
import type { EntrySyntax, Name, CastEntrySyntax } from "../../../grammar/index.ts";
import type { Argument, Scene, Step } from "../../graph/index.ts";
import {
  type Diagnostic,
  hasErrors,
  locator,
  parseFragment,
  type GrammarRule,
  RulesError,
  type Source,
} from "../../syntax/index.ts";
import { listed } from "../../util/index.ts";
import type { FullChecker, Ruleset } from "../checker.ts";
import { checkOption, checkQuestionAsked } from "../declarations/examples.ts";
import { Report } from "../report.ts";
import { ownScope, rootScope, type Scope } from "../scope.ts";
import { warnOfRepeatedValues } from "../statements/calls.ts";
import { splitCastEntries } from "./cast-text.ts";
import { type RosterEntry, RosterNames } from "./roster.ts";

export type { RosterEntry };

/** `options` and `answers` are each written `Name = value`. */
export interface SceneSetting {
  options?: readonly string[];
  answers?: readonly string[];
  /** Further creatures, which can then be named. */
  roster?: readonly RosterEntry[];
}

export interface CheckedScene {
  scene: Scene;
  warnings: Diagnostic[];
  /** The ruleset's files, and each fragment of the request. */
  sources: Source[];
}

/** Appended to a repeated label, since sources need distinct names. Messages trim it off. */
const DUPLICATE_MARK = " ";

export class RequestChecker {
  readonly report = new Report();
  readonly checker: FullChecker;
  /** The scope in which to check builds. */
  readonly scope: Scope;
  private readonly roster: RosterNames;
  private readonly uses = new Map<string, number>();

  constructor({ checker }: Ruleset, roster: readonly RosterEntry[] = []) {
    this.checker = { ...checker, sources: [...checker.sources], report: this.report, listener: undefined };
    this.report.symbols = checker.symbols;
    this.roster = new RosterNames(roster);
    this.scope = ownScope(this.checker, { roster: this.roster });
  }

  private addSource(label: string, text: string): Source {
    const earlierUses = this.uses.get(label) ?? 0;
    this.uses.set(label, earlierUses + 1);
    const source = {
      name: label + DUPLICATE_MARK.repeat(earlierUses),
      piece: true,
      text: text.replace(/[\r\n]/g, " "),
    };
    this.checker.sources.push(source);
    return source;
  }

  read<Result>(label: string, text: string | undefined, rule: GrammarRule<Result>): Result | undefined {
    if (text === undefined) return undefined;
    const { result, diagnostics } = parseFragment(this.addSource(label, text), rule);
    for (const diagnostic of diagnostics) if (diagnostic.severity === "error") this.report.add(diagnostic);
    return result;
  }

  name(label: string, text: string, end = text.length): Name {
    return {
      text: text
        .slice(0, end)
        .trim()
        .replace(/^["“[]|["”\]]$/g, ""),
      span: locator(this.addSource(label, text))(0, end),
    };
  }

  entries(label: string, text: string | undefined): EntrySyntax[] {
    return this.read(label, text?.trim() || undefined, (grammar) => grammar.entries()) ?? [];
  }

  /** The creatures that one text names, each as a text that the grammar can read. */
  castEntryTexts(label: string, text: string): string[] {
    const texts = splitCastEntries(text, this.checker.symbols, this.roster);
    if (texts.length > 1)
      this.report.warn(
        this.name(label, text).span,
        "several-creatures",
        `This is read as ${listed(
          texts.map((entry) => `"${entry}"`),
          "and",
        )}, each by itself.`,
        "Give them one at a time. To join two into one creature, declare it with `creature`.",
      );
    return texts;
  }

  castEntries(label: string, text: string): CastEntrySyntax[] {
    return this.castEntryTexts(label, text).flatMap(
      (entry) => this.read(label, entry, (grammar) => grammar.castEntry()) ?? [],
    );
  }

  /** Whether the roster has a creature of this name. */
  isListed(name: string): boolean {
    return this.roster.meanings(name, false).length > 0;
  }

  /** The entries of one creature. */
  creature(label: string, text = ""): EntrySyntax[] {
    const [first, ...others] = splitCastEntries(text, this.checker.symbols, this.roster);
    if (others.length > 0)
      this.report.error(
        this.name(label, text).span,
        "group-as-one",
        `This names ${others.length + 1} creatures, and one belongs here.`,
        `Write just "${first}". To join two into one creature, declare it with \`creature\`.`,
      );
    return this.entries(label, first);
  }

  options({ options = [] }: SceneSetting): Argument[] {
    const entries = options.flatMap((text) => this.entries("--option", text));
    warnOfRepeatedValues(entries, this.report);
    return entries.flatMap(({ name, value, span }) =>
      checkOption(name, value ?? { form: "flag", value: true, span }, rootScope(this.checker)),
    );
  }

  answers({ answers = [] }: SceneSetting): Step[] {
    return answers.map((text) => {
      const at = text.lastIndexOf("=");
      const label = this.name("--answer", text, at < 0 ? text.length : at);
      checkQuestionAsked(label, this.checker.questions, this.report);
      return {
        do: "script answer",
        label: label.text,
        answer:
          at < 0
            ? "yes"
            : text
                .slice(at + 1)
                .trim()
                .replace(/^["“]|["”]$/g, ""),
        span: label.span,
      };
    });
  }

  /** The request's warnings. Throws a `RulesError` if there are errors. */
  warnings(): Diagnostic[] {
    const { sources } = this.checker;
    // These texts are not rules that will be kept, so their capitals do not matter.
    const diagnostics = this.report.sorted(sources.map(({ name }) => name)).filter(({ code }) => code !== "wrong-case");
    if (hasErrors(diagnostics)) throw new RulesError(diagnostics, sources);
    return diagnostics;
  }

  finish(scene: Scene): CheckedScene {
    return { scene, warnings: this.warnings(), sources: this.checker.sources };
  }
}

/** Options on their own, each written `Name = value`. Throws if there are errors. */
export function checkOptions(ruleset: Ruleset, options: readonly string[]): Argument[] {
  const request = new RequestChecker(ruleset);
  const checked = request.options({ options });
  request.warnings();
  return checked;
}
