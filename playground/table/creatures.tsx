import type { JSX } from "preact";
import {
  type CreatureView,
  featureText,
  isProminent,
  type TableView,
  trackValueText,
  type TrackView,
} from "../engine/page.ts";
import { Button } from "../ui/controls.tsx";
import { Dice } from "./dice.tsx";

export const sideClass = (side: number): string => `side-${((side - 1) % 4) + 1}`;

function Track({ track }: { track: TrackView }): JSX.Element {
  const { name, value, most, use, pile } = track;
  if (pile?.kind === "hand" && pile.cards.length > 0)
    return (
      <span class="track hand">
        {name} <Dice dice={pile.cards.map((card) => ({ die: card, face: card }))} />
      </span>
    );
  const share = use === "vital" && most && typeof value === "number" ? Math.max(0, value / most) : undefined;
  return (
    <span class="track">
      {share !== undefined && <span class="gauge" style={{ "--share": share }} />}
      <span>
        {name} <strong>{trackValueText(track)}</strong>
        {share !== undefined && `/${most}`}
      </span>
    </span>
  );
}

export function CreatureFigures({ creature, acting }: { creature: CreatureView; acting?: boolean }): JSX.Element {
  const { tracks, features } = creature;
  const shown = tracks.filter((track) => isProminent(track) || (track.use === "cost" && acting && track.value));
  return (
    <>
      {shown.map((track) => (
        <Track key={track.name} track={track} />
      ))}
      {features
        .filter(({ from }) => from === "play" || from === "threshold")
        .map((feature) => (
          <span key={feature.name} class="badge" title={feature.lasts}>
            {featureText(feature)}
          </span>
        ))}
    </>
  );
}

function Creature(props: { creature: CreatureView; acting: boolean; onOpen: () => void }): JSX.Element {
  const { creature, acting, onOpen } = props;
  const { name, side, out } = creature;
  return (
    <li>
      <button
        type="button"
        class={`creature ${sideClass(side)}${out ? " out" : ""}`}
        aria-current={acting}
        onClick={onOpen}
      >
        <span class="creature-name">
          <strong>{name}</strong> <span class="faint">side {side}</span>
        </span>
        <CreatureFigures creature={creature} acting={acting} />
      </button>
    </li>
  );
}

/** `onOpen` is called without a name for the tracks that the whole table shares. */
export function Creatures(props: {
  view: TableView;
  onOpen: (name?: string) => void;
  onJoin: () => void;
}): JSX.Element {
  const { view, onOpen, onJoin } = props;
  const { creatures, shared, prompt, round, atRest } = view;
  return (
    <section class="column standing" aria-label="Creatures">
      <div class="row spread">
        <h3>{round > 0 && prompt.kind !== "rest" ? "In turn order" : "At the table"}</h3>
        <span class="faint">Press one to change or remove it</span>
      </div>
      <ol>
        {creatures.map((creature) => (
          <Creature
            key={creature.name}
            creature={creature}
            acting={"who" in prompt && prompt.who === creature.name}
            onOpen={() => onOpen(creature.name)}
          />
        ))}
        {shared.length > 0 && (
          <li>
            <button type="button" class="creature" onClick={() => onOpen()}>
              <strong class="creature-name">Everyone</strong>
              {shared.map((track) => (
                <Track key={track.name} track={track} />
              ))}
            </button>
          </li>
        )}
      </ol>
      <div class="row">
        <Button look="quiet" small icon="plus" disabled={!atRest} onClick={onJoin}>
          Add someone
        </Button>
      </div>
    </section>
  );
}
