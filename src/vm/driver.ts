// The one loop that runs a machine and hands each of its requests to a policy. Play, the table and the odds differ
// only in their policies: play rolls from a seed, the table stops for a person, and the odds branch.
import { known } from "../util/index.ts";
import { type Instruction, type Machine, withSpan } from "./machine.ts";
import type { Request } from "./requests.ts";

export type RequestOf<Kind extends Request["kind"]> = Extract<Request, { kind: Kind }>;

/**
 * A handler for each kind of request. It returns undefined to keep running, and anything else to stop with that value.
 * A request that is left unanswered is asked again when the machine next runs, so such a handler must stop.
 */
export interface Policy<Stop> {
  roll(request: RequestOf<"roll">): Stop | void;
  choice(request: RequestOf<"choice">): Stop | void;
  round(request: RequestOf<"round">): Stop | void;
  /** Needed only by whoever sets `Machine.controls`. */
  move?: (request: RequestOf<"move">) => Stop | void;
  /** Without a handler, the machine goes on past a stage, a report or a script step. */
  stage?(request: RequestOf<"stage">): Stop | void;
  report?(request: RequestOf<"report">): Stop | void;
  script?(request: RequestOf<"script">): Stop | void;
  done(request: RequestOf<"done">): Stop;
  /** `at` sees each instruction before it runs. When it says yes, the machine stays there and `hit` is called. */
  breakpoint?: { at: (next: Instruction) => boolean; hit(): Stop | void };
}

function dispatch<Stop>(request: Request, policy: Policy<Stop>): Stop | void {
  switch (request.kind) {
    case "roll":
      return policy.roll(request);
    case "choice":
      return policy.choice(request);
    case "move":
      return known(policy.move, "a policy for moves")(request);
    case "round":
      return policy.round(request);
    case "stage":
      return policy.stage ? policy.stage(request) : request.proceed();
    case "report":
      return policy.report ? policy.report(request) : request.proceed();
    case "script":
      return policy.script ? policy.script(request) : request.proceed();
    case "done":
      return policy.done(request);
  }
}

/** An error in answering a request is treated as one of the machine's own: it gets the line that asked, and rolls back. */
export function answering<Result>(machine: Machine, answer: () => Result): Result {
  const span = machine.span();
  try {
    return answer();
  } catch (error) {
    machine.rollBack();
    throw withSpan(error, span);
  }
}

/** Runs until the policy stops it, or the scene is done. */
export function drive<Stop>(machine: Machine, policy: Policy<Stop>): Stop {
  const { breakpoint } = policy;
  for (;;) {
    const request = breakpoint ? machine.run(breakpoint.at) : machine.run();
    const stop = request ? answering(machine, () => dispatch(request, policy)) : breakpoint?.hit();
    if (stop !== undefined || request?.kind === "done") return stop as Stop;
  }
}
