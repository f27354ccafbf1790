import type { JSX } from "preact";
import { nameResolver } from "../table/roster.ts";
import { Select, TextField } from "../ui/controls.tsx";
import { rowsOf } from "./creature-fields.ts";

/** Who is on one of two sides, one to a line. */
export function SideField(props: {
  side: 1 | 2;
  label?: string;
  hint?: string;
  value: string;
  onChange: (text: string) => void;
}): JSX.Element {
  const { side, label = `Side ${side}`, hint, value, onChange } = props;
  return (
    <div class="column">
      <TextField label={`${label}, one to a line`} hint={hint} rows={3} value={value} onChange={onChange} />
      <Select
        label={`Add to the ${side === 1 ? "first" : "second"} side`}
        value=""
        choices={[{ value: "", label: "A character or a creature…" }, ...nameResolver.value.choices()]}
        onChange={(who) => onChange([...rowsOf(value), who].join("\n"))}
      />
    </div>
  );
}

/** What side 1 meets after the first fight. */
export const LaterField = (props: { value: string; onChange: (text: string) => void }): JSX.Element => (
  <TextField label="Then, one to a line" hint="a rest, an encounter, or foes joined by +" rows={2} {...props} />
);
