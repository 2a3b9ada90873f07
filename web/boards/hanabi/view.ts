// The engine's JSON and move notation, which docs/hanabi.md describes.

import type { BoardProps, SeatMove, Setting, Step } from "../../src/board";

/** A suit's letter and a rank, such as "r3". */
export type Identity = string;

export interface HandCard {
  order: number;
  card: Identity | null;
  color_hinted: boolean;
  rank_hinted: boolean;
  suits: string[];
  ranks: number[];
  possible: Identity[];
  playable: boolean;
  no_longer_needed: boolean;
  last_copy: boolean;
}

export interface Stack {
  suit: string;
  letter: string;
  height: number;
  copies_left: number[];
}

export interface View {
  turn: number;
  to_act: number | null;
  ending: string | null;
  score: number;
  best_possible_score: number;
  tokens: number;
  fuses: number;
  deck: number;
  turns_left: number | null;
  playable: Identity[];
  needed: Identity[];
  last_copies: Identity[];
  discards: Identity[];
  stacks: Stack[];
  hands: HandCard[][];
}

export interface HintEvent {
  kind: "hint";
  seat: number;
  target: number;
  color?: string;
  rank?: number;
  slots: number[];
  orders: number[];
}

export interface CardEvent {
  kind: "play" | "misplay" | "discard";
  seat: number;
  slot: number | null;
  order: number;
  card: Identity;
  refunded: boolean;
  points_lost: number;
}

/** What an agent meant by the hint of the same step. A room may leave these out. */
export interface MeaningEvent {
  kind: "meaning";
  text: string;
  giver: number;
  target: number;
  says: "nothing" | "play" | "play_later" | "keep" | "stop" | "useless";
  /** The cards that it is about. */
  orders: number[];
}

export type Event = { text: string } & (
  | HintEvent
  | MeaningEvent
  | CardEvent
  | { kind: "draw"; seat: number; order: number; card: Identity | null }
  | { kind: "deck_empty" }
  | { kind: "end"; ending: string; score: number }
);

export type Props = BoardProps<View, Event>;
export type Steps = readonly Step<Event>[];

/** What a hint names: a colour, or a rank. */
export type Clue = string | number;

export type Move =
  | { kind: "play" | "discard"; slot: number }
  | { kind: "deck" }
  | { kind: "hint"; target: number; clue: Clue };

export const RANKS = [1, 2, 3, 4, 5];
export const RAINBOW = "rainbow";

const SUITS: Record<string, string> = {
  r: "red",
  y: "yellow",
  g: "green",
  b: "blue",
  p: "purple",
  t: "teal",
  k: "black",
  m: RAINBOW,
};

export const suitOf = (card: Identity) => SUITS[card.charAt(0)] ?? "";
export const rankOf = (card: Identity) => Number(card.charAt(1));
export const clueOf = (hint: HintEvent): Clue => hint.color ?? hint.rank ?? "";
export const isTouched = (card: HandCard) => card.color_hinted || card.rank_hinted;
export const perfectScore = (view: View) => view.stacks.length * RANKS.length;

/** The seat to address as "you": none for an observer, or in a replay with all hands open. */
export const ownSeat = ({ seats }: Setting) => (seats.length === 1 ? seats[0] : undefined);

export function touches(clue: Clue, card: Identity): boolean {
  return typeof clue === "number" ? rankOf(card) === clue : [clue, RAINBOW].includes(suitOf(card));
}

export function parseMove({ seat, move }: SeatMove, players: number): Move {
  const [verb, first, second = ""] = move.split(" ");
  if (verb === "hint") {
    return {
      kind: "hint",
      target: (seat + Number(first)) % players,
      clue: Number(second) || second,
    };
  }
  if (first === "deck") return { kind: "deck" };
  return { kind: verb === "play" ? "play" : "discard", slot: Number(first) };
}
