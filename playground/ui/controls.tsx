// The shared controls. Their classes, and a few for layout, are in controls.css.
import type { ComponentChildren, JSX } from "preact";
import { useId } from "preact/hooks";
import type { Task } from "../workers/task.ts";
import { Icon, type IconName } from "./icon.tsx";

interface ButtonProps {
  look?: "plain" | "primary" | "quiet" | "danger";
  small?: boolean;
  icon?: IconName;
  /** Names a button that shows only its icon. */
  label?: string;
  submit?: boolean;
  disabled?: boolean;
  pressed?: boolean;
  onClick?: () => void;
  children?: ComponentChildren;
}

export function Button({ look = "plain", small, icon, label, submit, pressed, ...rest }: ButtonProps): JSX.Element {
  return (
    <button
      type={submit ? "submit" : "button"}
      class={`button ${look}${small ? " small" : ""}`}
      aria-label={label}
      title={label}
      aria-pressed={pressed}
      disabled={rest.disabled}
      onClick={rest.onClick}
    >
      {icon && <Icon name={icon} />}
      {rest.children}
    </button>
  );
}

interface ControlProps<Value> {
  label: string;
  value: Value;
  onChange: (value: Value) => void;
}

/** A label over any control. */
export function Field({ label, children }: { label: string; children: ComponentChildren }): JSX.Element {
  return (
    <label class="field">
      <span>{label}</span>
      {children}
    </label>
  );
}

/** With `rows`, it takes several lines. */
export function TextField(
  props: ControlProps<string> & { hint?: string; suggestions?: readonly string[]; rows?: number },
): JSX.Element {
  const { label, value, onChange, hint, suggestions, rows } = props;
  const list = useId();
  const shared = {
    value,
    placeholder: hint,
    spellcheck: false,
    onInput: ({ currentTarget }: { currentTarget: { value: string } }) => onChange(currentTarget.value),
  };
  return (
    <>
      <Field label={label}>
        {rows ? (
          <textarea rows={rows} {...shared} />
        ) : (
          <input list={suggestions && list} autocomplete="off" {...shared} />
        )}
      </Field>
      {suggestions && (
        <datalist id={list}>
          {suggestions.map((one) => (
            <option key={one} value={one} />
          ))}
        </datalist>
      )}
    </>
  );
}

/** Reports only whole numbers within its bounds, and shows the last such when it is left. */
export function NumberField(props: ControlProps<number> & { min?: number; max?: number }): JSX.Element {
  const { label, value, onChange, min, max } = props;
  return (
    <Field label={label}>
      <input
        type="number"
        required
        value={value}
        min={min}
        max={max}
        onInput={({ currentTarget }) => currentTarget.validity.valid && onChange(currentTarget.valueAsNumber)}
        onBlur={({ currentTarget }) => (currentTarget.value = String(value))}
      />
    </Field>
  );
}

export interface Choice {
  value: string;
  label?: string;
  group?: string;
}

export function Select(props: ControlProps<string> & { choices: readonly (string | Choice)[] }): JSX.Element {
  const id = useId();
  const choices = props.choices.map((one): Choice => (typeof one === "string" ? { value: one } : one));
  const optionsIn = (group?: string): JSX.Element[] =>
    choices
      .filter((one) => one.group === group)
      .map(({ value, label }) => (
        <option key={value} value={value}>
          {label ?? value}
        </option>
      ));
  return (
    <div class="field">
      <label for={id}>{props.label}</label>
      <select id={id} value={props.value} onChange={({ currentTarget }) => props.onChange(currentTarget.value)}>
        {[...new Set(choices.map(({ group }) => group))].map((group) =>
          group === undefined ? (
            optionsIn(group)
          ) : (
            <optgroup key={group} label={group}>
              {optionsIn(group)}
            </optgroup>
          ),
        )}
      </select>
    </div>
  );
}

function Tick({ label, value, onChange, role }: ControlProps<boolean> & { role?: "switch" }): JSX.Element {
  return (
    <label class="tick">
      <input
        type="checkbox"
        role={role}
        checked={value}
        onChange={({ currentTarget }) => onChange(currentTarget.checked)}
      />
      <span>{label}</span>
    </label>
  );
}

export const Checkbox = (props: ControlProps<boolean>): JSX.Element => <Tick {...props} />;
export const Switch = (props: ControlProps<boolean>): JSX.Element => <Tick {...props} role="switch" />;

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1 };

/** `pills` are for tabs within a pane. */
export function Tabs<Value extends string>(
  props: ControlProps<Value> & { tabs: readonly { value: Value; label: ComponentChildren }[]; pills?: boolean },
): JSX.Element {
  const { label, value, onChange, tabs, pills } = props;
  function move(event: KeyboardEvent, from: number): void {
    const to = (from + (STEPS[event.key] ?? Number.NaN) + tabs.length) % tabs.length;
    const tab = tabs[to];
    if (!tab) return;
    event.preventDefault();
    onChange(tab.value);
    (event.currentTarget as HTMLElement).parentElement?.querySelectorAll("button")[to]?.focus();
  }
  return (
    <div class={pills ? "pills" : "tabs"} role="tablist" aria-label={label}>
      {tabs.map((tab, index) => (
        <button
          key={tab.value}
          type="button"
          role="tab"
          aria-selected={tab.value === value}
          tabIndex={tab.value === value ? 0 : -1}
          onClick={() => onChange(tab.value)}
          onKeyDown={(event) => move(event, index)}
        >
          {tab.label}
        </button>
      ))}
    </div>
  );
}

export function Notice(props: {
  tone?: "info" | "good" | "warning" | "error";
  actions?: ComponentChildren;
  children: ComponentChildren;
}): JSX.Element {
  const { tone = "info", actions, children } = props;
  return (
    <div class={`notice ${tone}`} role={tone === "error" ? "alert" : "status"}>
      <div>{children}</div>
      {actions && <div class="row">{actions}</div>}
    </div>
  );
}

/** A bar and a Stop button, for as long as a task runs. */
export function Progress({
  task,
}: {
  task: Pick<Task<unknown, unknown>, "running" | "progress" | "cancel">;
}): JSX.Element {
  return (
    <div class="progress">
      {task.running.value && (
        <>
          <progress aria-label="Working" value={task.progress.value} />
          <Button look="quiet" small onClick={() => task.cancel()}>
            Stop
          </Button>
        </>
      )}
    </div>
  );
}
