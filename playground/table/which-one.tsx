import type { JSX } from "preact";
import { Button, Notice } from "../ui/controls.tsx";
import { nameResolver } from "./roster.ts";

/** Asks about each name in these rows that has two meanings. `onAnswer` gets a way to rewrite a row. */
export function WhichOne(props: {
  rows: readonly string[];
  onAnswer: (disambiguate: (row: string) => string) => void;
}): JSX.Element {
  const { rows, onAnswer } = props;
  const known = nameResolver.value;
  return (
    <>
      {known.ambiguousIn(rows).map((name) => (
        <Notice
          key={name}
          tone="warning"
          actions={
            <>
              <Button small onClick={() => onAnswer((row) => known.disambiguated(row, "roster", [name]))}>
                My {name}
              </Button>
              <Button small onClick={() => onAnswer((row) => known.disambiguated(row, "rules", [name]))}>
                The rules' {name}
              </Button>
            </>
          }
        >
          Which {name}? You have a character of that name, and the rules have one too. Until you say, it is yours.
        </Notice>
      ))}
    </>
  );
}
