// Every field that a caller of the library can give. `npm run schemas` writes the schema that checks their types.
import type { Sheet } from "./formats.ts";

export interface RequestFields {
  what?: string;
  by?: string;
  on?: string;
  with?: string;
  of?: string;
  sides?: string[][];
  encounter?: string;
  next?: string[][];
  options?: string[];
  answers?: string[];
  roster?: Sheet[];
  seed?: string;
  dice?: (number | string)[];
  budget?: number;
  runs?: number;
  tolerance?: number;
  // The number comes first, or the validator would coerce side 1 to `true`.
  best?: number | boolean | "all";
  without?: string[];
  tactic?: string;
  asWritten?: boolean;
  kind?: string;
  encounters?: string[];
  pairs?: number;
  match?: string;
  each?: boolean;
  pick?: number;
  aim?: number;
  top?: number;
  having?: string;
  mixes?: number;
  family?: string;
  realDice?: boolean;
  automatic?: number[];
  playsWell?: number[];
  fight?: boolean;
  preview?: boolean;
}
