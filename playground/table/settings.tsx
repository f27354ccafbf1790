import type { JSX } from "preact";
import type { TableSettings } from "../engine/page.ts";
import { Checkbox, Switch } from "../ui/controls.tsx";

export function Settings(props: {
  settings: TableSettings;
  sides: readonly number[];
  onChange: (settings: TableSettings) => void;
}): JSX.Element {
  const { settings, sides, onChange } = props;
  const { automatic, playsWell = [] } = settings;
  const toggled = (some: number[], side: number, on: boolean): number[] =>
    on ? [...some, side] : some.filter((one) => one !== side);
  return (
    <div class="row switches">
      <Switch
        label="Real dice"
        value={settings.realDice}
        onChange={(realDice) => onChange({ ...settings, realDice })}
      />
      {sides.map((side) => (
        <span key={side} class="row">
          <Switch
            label={`Side ${side} plays itself`}
            value={automatic.includes(side)}
            onChange={(on) =>
              onChange({
                ...settings,
                automatic: toggled(automatic, side, on),
                playsWell: toggled(playsWell, side, false),
              })
            }
          />
          {(automatic.includes(side) || playsWell.includes(side)) && (
            <Checkbox
              label={`Side ${side} plays well`}
              value={playsWell.includes(side)}
              onChange={(on) => onChange({ ...settings, playsWell: toggled(playsWell, side, on) })}
            />
          )}
        </span>
      ))}
    </div>
  );
}
