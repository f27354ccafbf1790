import type { JSX } from "preact";
import type { TableSettings } from "../engine/page.ts";
import { Switch } from "../ui/controls.tsx";

export function Settings(props: {
  settings: TableSettings;
  sides: readonly number[];
  onChange: (settings: TableSettings) => void;
}): JSX.Element {
  const { settings, sides, onChange } = props;
  const others = (side: number): number[] => settings.automatic.filter((one) => one !== side);
  return (
    <div class="row switches">
      <Switch
        label="Real dice"
        value={settings.realDice}
        onChange={(realDice) => onChange({ ...settings, realDice })}
      />
      {sides.map((side) => (
        <Switch
          key={side}
          label={`Side ${side} plays itself`}
          value={settings.automatic.includes(side)}
          onChange={(on) => onChange({ ...settings, automatic: on ? [...others(side), side] : others(side) })}
        />
      ))}
    </div>
  );
}
