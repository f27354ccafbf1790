import type { Span } from "../../../grammar/index.ts";
import {
  multisetTaker,
  type Dice,
  diceText,
  type Drawn,
  extremes,
  faceName,
  type Faces,
  facesOf,
  facesPicked,
  holdsCards,
  isLazyRoll,
  isPool,
  mapPools,
  type Pool,
  poolsOf,
  shows,
  topFace,
  totalOf,
  checkRollable,
} from "../../dice/index.ts";
import type { RollPlace, StepOf } from "../../graph/index.ts";
import { fail } from "../../syntax/index.ts";
import type { CreatureId, Machine } from "../../vm/index.ts";
import { type EmitContext, originOf } from "../context.ts";
import { link, linkIf } from "../env.ts";
import { linkTest } from "../formulas/readings.ts";

const MAX_DICE_SHOWN = 40;

const isDone = (dice: Dice): boolean =>
  poolsOf(dice).every(({ toRoll, treatments }) => toRoll === 0 && treatments.length === 0);

function shownFaces(faces: readonly string[]): string {
  return faces.length > MAX_DICE_SHOWN
    ? `${faces.slice(0, MAX_DICE_SHOWN).join(" ")} and ${faces.length - MAX_DICE_SHOWN} more`
    : faces.join(" ") || "no dice";
}

function explain(
  machine: Machine,
  { verb, subject }: { verb: "rolled" | "rerolled" | "exploded, adding"; subject?: string },
  dice: Dice,
  roll: Dice,
  drawn: readonly Drawn[],
  context: EmitContext,
  span: Span,
  summed: boolean,
): void {
  const shown = drawn.map(({ die, face }) => ({ die: die.name, face: faceName(die, face) }));
  const why = context.within?.feature.name;
  const add = (words: string): void =>
    void machine.explanation?.add({
      kind: "roll",
      text: subject === undefined ? words : `${subject}: ${words}`,
      subject,
      dice: shown,
      why,
      ...originOf(context, span),
    });
  if (holdsCards(dice)) {
    const deck = poolsOf(dice).find(({ die }) => die.pile)?.die.name;
    return add(`${verb === "rerolled" ? "redrew" : "drew"} ${diceText(roll)} from ${deck}`);
  }
  const pools = poolsOf(roll);
  const now = pools.flatMap(({ die, down }) => down.map((face) => faceName(die, face)));
  const same = String(facesOf(roll)) === String(drawn.map(({ face }) => face).sort((a, b) => a - b));
  const plain = isPool(dice) && dice.treatments.length === 0 && !dice.counting;
  const totalled = pools.every(({ die }) => !die.symbols) && (!plain || (summed && now.length > 1));
  const what = plain || verb !== "rolled" ? "" : ` on ${diceText(dice)}`;
  const leaving = same ? "" : `, leaving ${shownFaces(now.toReversed())}`;
  add(`${verb} ${shownFaces(shown.map(({ face }) => face))}${what}${leaving}${totalled ? `: ${totalOf(roll)}` : ""}`);
}

/** Asks for whatever is still to be rolled, and hands the roll to `keep`. */
function request(
  machine: Machine,
  dice: Dice,
  keep: (roll: Dice) => void,
  explained: (roll: Dice, drawn: readonly Drawn[]) => void,
  keepLazy?: (id: number) => void,
  roller?: CreatureId,
): void {
  if (isDone(dice)) return keep(dice);
  checkRollable(dice);
  machine.pause({
    kind: "roll",
    dice,
    roller,
    accept(roll, drawn = []) {
      machine.spend(20 + 2 * drawn.length);
      // A total that cannot be worked out is a fault whether or not anything shows it.
      totalOf(roll);
      if (machine.explanation) explained(roll, drawn);
      machine.resume();
      keep(roll);
    },
    defer:
      keepLazy &&
      ((id) => {
        machine.spend(20);
        machine.resume();
        keepLazy(id);
      }),
  });
}

export function emitRoll({ into, dice, label, span }: StepOf<"roll">, context: EmitContext): void {
  const { frame, env } = context;
  const { store } = env.stats;
  const register = frame.register(into);
  const recipe = frame.recipe(into);
  const read = link(dice, env);
  const summed = !frame.readsDieByDie(into.name);
  const run = (machine: Machine): void => {
    const id = read(machine);
    const keep = (roll: number): void => {
      machine.set(register, roll);
      if (recipe !== undefined) machine.set(recipe, id);
    };
    // It is a roll that has been made already, such as a draw, and need not be looked at yet.
    if (isLazyRoll(id)) return keep(id);
    const dice = store.dice(id);
    const roller = machine.explanation && context.roller?.(machine);
    const subject = label ?? (roller ? env.stats.layout.nameOf(machine, roller) : undefined);
    request(
      machine,
      dice,
      (roll) => keep(store.idOfDice(roll)),
      (roll, drawn) => explain(machine, { verb: "rolled", subject }, dice, roll, drawn, context, span, summed),
      keep,
      roller,
    );
  };
  frame.assembler.emit(span, run, { writes: recipe === undefined ? [register] : [register, recipe] });
}

/** The rolls of a throw are rolled again as one, and then parted again. */
const joined = (rolls: Dice[]): Dice => rolls.reduceRight((right, left) => ({ operator: "+", left, right }));

function parted(dice: Dice, count: number): Dice[] {
  return count > 1 && typeof dice === "object" && !isPool(dice)
    ? [dice.left, ...parted(dice.right, count - 1)]
    : [dice];
}

export function emitReroll(step: StepOf<"reroll" | "explode">, context: EmitContext): void {
  const { frame, env } = context;
  const { store } = env.stats;
  const { rolls, which, span } = step;
  const test = step.test && linkTest(step.test, env);
  const count = linkIf(step.count, env);
  const picked = linkIf(step.picked, env);
  const afresh = step.do === "reroll" && !test && !which && !picked;
  const registers = rolls.map((place: RollPlace) => frame.register(place));
  const sources = rolls.map((place) =>
    frame.assembler.read((afresh ? frame.recipe(place) : undefined) ?? frame.register(place)),
  );

  const again = (machine: Machine, dice: Dice): Dice => {
    const facesFor = ({ die }: Pool): Faces | undefined => test && facesPicked(test(machine), die);
    if (step.do === "explode") {
      return mapPools(dice, (pool) => ({
        ...pool,
        treatments: [
          { word: step.once ? "!o" : "!", count: 0, faces: facesFor(pool) ?? [[topFace(pool.die), topFace(pool.die)]] },
        ],
      }));
    }
    const fitting = (pool: Pool): readonly number[] => {
      const faces = facesFor(pool);
      return pool.down.filter((face) => !faces || shows(faces, face));
    };
    const candidates = poolsOf(picked ? store.dice(picked(machine)) : dice)
      .flatMap(fitting)
      .sort((a, b) => a - b);
    const claim = multisetTaker(which ? extremes(candidates, which, count?.(machine) ?? 1) : candidates);
    return mapPools(dice, (pool) => {
      const fits = multisetTaker(fitting(pool));
      const down = pool.down.filter((face) => !(fits(face) && claim(face)));
      return { ...pool, down, toRoll: pool.down.length - down.length };
    });
  };

  frame.assembler.emit(span, (machine) => {
    const now = joined(sources.map((read) => store.dice(read(machine))));
    if (holdsCards(now))
      fail({ code: "wrong-type", message: "Cards cannot be rolled again.", hint: "Draw more from the deck instead." });
    const dice = afresh ? now : again(machine, now);
    const keep = (roll: Dice): void =>
      parted(roll, registers.length).forEach((one, index) => machine.set(registers[index]!, store.idOfDice(one)));
    request(
      machine,
      dice,
      keep,
      (roll, drawn) => {
        if (drawn.length > 0)
          explain(
            machine,
            { verb: step.do === "explode" ? "exploded, adding" : "rerolled" },
            poolsOf(roll)[0] ?? roll,
            roll,
            drawn,
            context,
            span,
            false,
          );
      },
      registers.length === 1 ? (id) => machine.set(registers[0]!, id) : undefined,
    );
  });
}

/** A draw is explained by its roll. A discard or a shuffle has none, so it is explained here. */
export function emitMoveCards({ verb, from, to, steps, span }: StepOf<"move cards">, context: EmitContext): void {
  const { frame, env, linker } = context;
  const cards = steps.find((step) => step.do === "write")!.amount;
  const ahead = verb === "discard" ? 1 : 0;
  linker.emit(steps.slice(0, ahead), context);
  if (verb !== "draw") {
    const moved = link(cards, env);
    const owner = linkIf(from.owner, env);
    const origin = originOf(context, span);
    frame.assembler.emit(span, (machine) => {
      if (!machine.explanation || moved(machine) === 0) return;
      const pile = `${owner ? `${env.stats.layout.nameOf(machine, owner(machine))}'s ` : ""}${from.name}`;
      const text =
        verb === "shuffle"
          ? `the discards are shuffled back into ${pile}`
          : `discarded ${env.stats.show(machine, moved(machine), "roll")} from ${pile}`;
      machine.explanation.add({ kind: "track", text, why: origin.rule, ...origin });
    });
  }
  linker.emit(steps.slice(ahead), { ...context, roller: linkIf(to?.owner, env) ?? context.roller });
}
