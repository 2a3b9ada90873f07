// What the parts of the board share.

import type { Autopilot } from "./autopilot";
import type { Beat } from "./beats";
import type { Atlas } from "./map/atlas";
import type { Menu, Offer } from "./offers";
import type { Props, View } from "./view";

/** What the sheet over the map shows. */
export type Topic =
  | { kind: "city"; city: string }
  | { kind: "event"; event: string; seat: number }
  | { kind: "menu"; menu: Menu }
  | { kind: "infection cards" }
  | { kind: "player cards" };

export interface Table {
  props: Props;
  /** The present view, or that of the beat. */
  view: View;
  beat: Beat | null;
  atlas: Atlas;
  pilot: Autopilot;
  /** None during a beat. */
  offers: Offer[];
  take(offer: Offer): void;
  advised: string | null;
  topic: Topic | null;
  open(topic: Topic | null): void;
}
