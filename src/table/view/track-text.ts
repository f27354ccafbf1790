import { plainText } from "../../codegen/index.ts";
import { counted } from "../../util/index.ts";
import type { CreatureView, TrackView } from "./view.ts";

/** What a track holds, at a glance: a hand by its cards, and a deck or its discards by their number. */
export const trackValueText = ({ value, pile }: TrackView): string =>
  pile && pile.kind !== "hand" ? counted(pile.cards.length, "card") : plainText(value);

/** Whether a creature's track is worth showing even when its figures are not asked for. */
export const isProminent = ({ use, changed, pile }: TrackView): boolean =>
  use === "vital" || changed === true || (pile !== undefined && (pile.kind === "deck" || pile.cards.length > 0));

export const featureText = ({ name, count = 1 }: CreatureView["features"][number]): string =>
  count > 1 ? `${count} × ${name}` : name;
