import { Advisor, bestSides } from "../../analysis/index.ts";
import type { Program } from "../../codegen/index.ts";
import type { Scene } from "../../graph/index.ts";
import type { Player } from "../../play/index.ts";

/** Plays some sides of a narrated fight as the table's hints would. */
export const playerFor =
  (best: number | "all", seed: string) =>
  (program: Program, scene: Scene): Player => {
    const advisor = new Advisor(program);
    return { sides: bestSides(best, scene), choose: (machine) => advisor.advise(machine, `${seed}/hint`).best };
  };
