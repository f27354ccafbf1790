// Runs the interpreter down every roll, and joins the paths that meet. The result is a Markov chain.
import type { ScriptedAnswers } from "../run/answers.ts";
import type { Dice } from "../run/dice.ts";
import type { Machine, Request } from "../run/machine.ts";
import { forgetDead } from "./liveness.ts";
import { type Throw, throwsOf, TooManyWays } from "./throws.ts";
import type { Weights } from "./weights.ts";

export interface Chain<W, End> {
  /** State 0 is the start. An end has no edges. */
  edges: Map<number, W>[];
  ends: Map<number, End>;
}

export interface Exploration<W, End> {
  machine: Machine;
  answers: ScriptedAnswers;
  weights: Weights<W>;
  /** What a path has come to, or undefined if it goes on past this report. */
  endOf(request: Request & { kind: "report" | "done" }, machine: Machine): End | undefined;
  /** How many rolls may be followed in all. */
  budget: number;
  stopAtFirstEnd?: boolean;
}

export function keyOfState(cells: Int32Array): string {
  const halves = new Uint16Array(cells.buffer, cells.byteOffset, cells.length * 2);
  let key = "";
  for (let at = 0; at < halves.length; at += 8192)
    key += Reflect.apply(String.fromCharCode, undefined, halves.subarray(at, at + 8192)) as string;
  return key;
}

/** Explores from where the machine stands. Undefined if that is past the budget. */
export function explore<W, End extends string | number>(task: Exploration<W, End>): Chain<W, End> | undefined {
  const { machine, answers, weights } = task;
  const chain: Chain<W, End> = { edges: [], ends: new Map() };
  const ids = new Map<string, number>();
  const unexplored: [id: number, state: Int32Array][] = [];
  const throws = new Map<Dice, (Throw & { weight: W })[]>();
  const certain = weights.ratio(1n, 1n);
  let spent = 0;

  function idOf(key: string, isNew: (id: number) => void): number {
    let id = ids.get(key);
    if (id === undefined) {
      ids.set(key, (id = chain.edges.push(new Map()) - 1));
      isNew(id);
    }
    return id;
  }

  /** Runs to the next roll, round or end. */
  function advance(): number {
    machine.refuel();
    const { fuel } = machine;
    for (;;) {
      const request = machine.run();
      if (request.kind === "roll" || request.kind === "round") {
        spent += (fuel - machine.fuel + machine.world.length) >> 10;
        forgetDead(machine);
        const state = machine.save();
        return idOf(keyOfState(state), (id) => unexplored.push([id, state]));
      }
      const end = request.kind === "report" || request.kind === "done" ? task.endOf(request, machine) : undefined;
      if (end !== undefined) return idOf(`end ${end}`, (id) => chain.ends.set(id, end));
      if (request.kind === "done") throw new Error("A path ended without a result.");
      if (request.kind === "script" && request.step.do === "script answer")
        answers.add(request.step.label, request.step.answer);
      if (request.kind === "choice") answers.reply(request);
      else request.proceed();
    }
  }

  try {
    advance();
    for (let next = unexplored.pop(); next && !(task.stopAtFirstEnd && chain.ends.size > 0); next = unexplored.pop()) {
      const [id, state] = next;
      const edges = chain.edges[id]!;
      machine.load(state);
      machine.refuel();
      const request = machine.run();
      if (request.kind === "round") {
        request.proceed();
        edges.set(advance(), certain);
      }
      if (++spent > task.budget) return undefined;
      if (request.kind !== "roll") continue;
      if (!throws.has(request.dice))
        throws.set(
          request.dice,
          throwsOf(request.dice).map((one) => ({ ...one, weight: weights.ratio(one.ways, one.outOf) })),
        );
      for (const { roll, weight } of throws.get(request.dice)!) {
        if (++spent > task.budget) return undefined;
        machine.load(state);
        machine.refuel();
        request.accept(roll);
        const to = advance();
        edges.set(to, edges.has(to) ? weights.add(edges.get(to)!, weight) : weight);
      }
    }
  } catch (error) {
    if (error instanceof TooManyWays) return undefined;
    throw error;
  }
  return chain;
}
