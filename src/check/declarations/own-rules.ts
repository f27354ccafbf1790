// A creature's own rules. The hooks, modifiers and `try` lines written in a creature make one feature, which has the
// creature's name and the kind `creature`. Every build that starts from the creature holds it, so `target is Wolf` is an
// ordinary question about a feature.
import { expressionsOn, type Line, linesWithin } from "../../../grammar/index.ts";
import { OWN_KIND } from "../../graph/index.ts";
import { type Entity, type EntityOf, isA, type SymbolTable } from "../symbols.ts";

const RULE_FORMS = new Set<Line["form"]>(["hook", "change", "give", "while", "try", "answer"]);

export const isOwnRule = ({ form }: Line): boolean => RULE_FORMS.has(form);

/** The creatures that some rule asks after. In an example, a creature's name means the one in the scene. */
function creaturesAskedAfter(symbols: SymbolTable): Set<Entity | undefined> {
  const entities = [...symbols.declared(), ...symbols.all("kind")];
  const lines = entities.flatMap(({ line, body }) => (line ? [line, ...linesWithin(body)] : []));
  const asked = new Set<Entity | undefined>();
  for (const line of lines)
    for (const part of expressionsOn(line)) {
      const match = part.form === "is" ? part.pattern.from : part.form === "or" ? part.right : undefined;
      if (match?.form === "name" || match?.form === "word") asked.add(symbols.lookupFuzzy(match.name.text));
    }
  return asked;
}

/** The feature of each creature that needs one. The others have none, so that it costs them nothing. */
export function ownFeaturesOf(symbols: SymbolTable): Map<Entity, EntityOf<"feature">> {
  const asked = creaturesAskedAfter(symbols);
  const homes = new Set(symbols.declared().map(({ within }) => within));
  const features = new Map<Entity, EntityOf<"feature">>();
  for (const creature of symbols.all("creature")) {
    const body = creature.body.filter(isOwnRule);
    // A family has a broad name, such as Monster, yet few of those that the name suggests start from it.
    const isAsked = asked.has(creature) && !creature.body.some(({ form }) => form === "choose");
    if (!isA(creature, "creature") || (body.length === 0 && !isAsked && !homes.has(creature))) continue;
    const { name, span, line } = creature;
    features.set(creature, { name, span, body, form: "feature", word: OWN_KIND, line: { ...line, form: "feature" } });
  }
  return features;
}
