import type { History } from "./history";
import type { Help } from "./knowledge";
import type { Clue, Identity, Move, Props } from "./view";

/** A legal move. */
export interface Offer {
  move: Move;
  advised: boolean;
  make(): void;
}

/** The card whose panel is open; without an order, the panel of hints that touch nothing. */
export interface Selection {
  seat: number;
  order?: number;
}

/** What the parts of the board share. */
export interface Table extends Props {
  help: Help;
  history: History;
  offers: Offer[];
  /** The advised move, and who would make it. */
  advice: (Move & { seat: number }) | null;
  selection: Selection | null;
  select(selection: Selection | null): void;
  /** The hint under the pointer or the focus, for the selected hand. */
  preview: Clue | null;
  setPreview(clue: Clue | null): void;
  /** The identity under the pointer, whose copies light up. */
  sought: Identity | null;
  seek(card: Identity | null): void;
}

export const noteKey = (order: number) => `card-${order}`;

/** Handlers that light up the copies of a card while the pointer is on it. */
export function seeking(table: Table, card: Identity) {
  return { onPointerEnter: () => table.seek(card), onPointerLeave: () => table.seek(null) };
}
