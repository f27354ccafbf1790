import type { JSX } from "preact";
import { quoteName } from "../engine/page.ts";
import { Field } from "../ui/controls.tsx";
import type { Callable } from "./gm-menu.ts";

/** By the name of a value, what has been typed for it. */
export type TypedNumbers = Readonly<Record<string, string>>;

/** Such as `Amount = 3`, for each field that has been filled in. */
export const givenNumbers = (numbers: Callable["numbers"], typed: TypedNumbers): string[] =>
  numbers.flatMap(({ name }) => (typed[name]?.trim() ? `${quoteName(name)} = ${typed[name]}` : []));

/** They are text fields, since dice will do for a number. */
export function NumberFields(props: {
  numbers: Callable["numbers"];
  typed: TypedNumbers;
  onChange: (typed: TypedNumbers) => void;
}): JSX.Element {
  const { numbers, typed, onChange } = props;
  return (
    <>
      {numbers.map(({ name, usual, needed }) => (
        <Field key={name} label={name}>
          <input
            value={typed[name] ?? ""}
            required={needed}
            placeholder={needed ? "3, or 1d6" : String(usual ?? "as usual")}
            autocomplete="off"
            onInput={({ currentTarget }) => onChange({ ...typed, [name]: currentTarget.value })}
          />
        </Field>
      ))}
    </>
  );
}
