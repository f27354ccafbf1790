import { tidyName } from "../../grammar/index.ts";
import { capitalised } from "./english/voice.ts";

/** Text as it is written in the rules. */
export const quoted = (text: string): string => `"${text.replace(/["“”\\]/g, "\\$&").replace(/\s+/g, " ")}"`;

/** What someone typed in a box, as a name: `fleet of foot` is Fleet of Foot. */
export const asName = (typed: string): string =>
  capitalised(tidyName(typed.replace(/[[\]]/g, " ").replace(/\s+/g, " "))).replace(
    / (?!(?:of|the) )\p{Ll}/gu,
    (start) => start.toUpperCase(),
  );
