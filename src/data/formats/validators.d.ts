// Made at build time from the schemas, by tools/validators.mjs.
declare module "virtual:validators" {
  import type { ValidateFunction } from "ajv";
  export const character: ValidateFunction;
  export const roster: ValidateFunction;
  export const graph: ValidateFunction;
  export const project: ValidateFunction;
  export const game: ValidateFunction;
  export const gameV1: ValidateFunction;
  /** One move of a game. */
  export const move: ValidateFunction;
  /** For each alternative of a move, what its `do` may be. */
  export const moveWords: string[][];
  /** A request of the library. It changes a value of the wrong type that has one reading. */
  export const request: ValidateFunction;
}
