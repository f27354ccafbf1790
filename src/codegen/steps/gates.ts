import { type Gate, indexGraph, isTurn } from "../../graph/index.ts";
import { known } from "../../util/index.ts";
import { type Machine, NOBODY, type Read } from "../../vm/index.ts";
import type { Linker } from "../context.ts";
import { type Env, link, linkIf } from "../env.ts";
import { linkCondition, linkSomeone } from "../formulas/formulas.ts";
import { linkMessage, explainCondition } from "../formulas/reasons.ts";

/** Each gives the reason why not, which is empty unless `worded`. */
export type Check = (machine: Machine, worded: boolean) => string | undefined;

export function firstRefusal(checks: readonly Check[], machine: Machine, worded: boolean): string | undefined {
  for (const check of checks) {
    const refusal = check(machine, worded);
    if (refusal !== undefined) return refusal;
  }
  return undefined;
}

export function linkRequires({ requires }: Gate, env: Env): Check[] {
  return requires.map(({ condition, message }) => {
    const holds = linkCondition(condition, env);
    const words = message && linkMessage(message, env);
    return (machine, worded) =>
      holds(machine)
        ? undefined
        : !worded
          ? ""
          : (words?.(machine).replace(/\.$/, "") ?? explainCondition(machine, condition, env));
  });
}

export interface Price {
  checks: Check[];
  pay: (machine: Machine) => void;
}

export function linkCosts({ costs }: Gate, env: Env, { world }: Linker, rule?: string): Price {
  const linked = costs.map(({ amount, track, span }) => ({
    span,
    track: known(world.tracks.get(track.name)),
    amount: link(amount, env),
    has: link(track, env),
    owner: track.owner && linkSomeone(track.owner, track.name, env),
    index: linkIf(track.index, env),
  }));
  return {
    checks: linked.map(({ track, amount, has, owner, index }) => (machine, worded) => {
      if (has(machine) >= amount(machine)) return undefined;
      return worded
        ? `it costs ${amount(machine)}, and ${world.trackName(machine, track.stat, owner?.(machine) ?? NOBODY, index?.(machine) ?? 0)} is ${has(machine)}`
        : "";
    }),
    pay(machine) {
      for (const { track, amount, has, owner, index, span } of linked) {
        const payer = owner?.(machine) ?? NOBODY;
        const which = index?.(machine) ?? 0;
        if (track.stat.per !== undefined && which === 0) continue;
        // A track that refills, such as a turn's actions, is spent too often to be worth a line of the short
        // explanation, unless a hook spends it.
        const price = amount(machine);
        world.write(machine, track, payer, which, has(machine) - price, {
          span,
          rule,
          minor: price === 0 || (track.stat.refills !== undefined && rule === undefined),
        });
        world.afterChange(machine, track.stat.shared ? NOBODY : payer, { span, rule }, [track.stat.name]);
      }
    },
  };
}

export function linkFrequency({ frequency }: Gate, user: Read, { stats: { layout } }: Linker): Price {
  if (!frequency) return { checks: [], pay: () => undefined };
  const { times, per, anyones } = frequency;
  const { cell } = known(layout.counters.get(frequency.id));
  const period = per === undefined ? undefined : indexGraph(layout.graph).happenings.get(per);
  // Each creature's count starts afresh only with a turn of its own.
  const when = !period ? "" : isTurn(period) && !anyones ? ` since its ${per} began` : ` this ${per}`;
  const used = `already used${times === 1 ? "" : ` ${times} times`}${when}`;
  return {
    checks: [(machine) => (layout.cell(machine, user(machine), cell) < times ? undefined : used)],
    pay: (machine) => layout.setCell(machine, user(machine), cell, layout.cell(machine, user(machine), cell) + 1),
  };
}

/** The costs and the frequency together, for a hook or an option. */
export function linkPrice(gate: Gate, env: Env, user: Read, linker: Linker, rule?: string): Price {
  const frequency = linkFrequency(gate, user, linker);
  const costs = linkCosts(gate, env, linker, rule);
  return {
    checks: [...frequency.checks, ...costs.checks],
    pay: (machine) => {
      frequency.pay(machine);
      costs.pay(machine);
    },
  };
}
