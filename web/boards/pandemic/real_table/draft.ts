// What has been entered of a table so far.

import type { View } from "../view";

/** What the server says of the box. Only the map and the numbers of `view` mean anything. */
export interface Box {
  view: View;
  roles: string[];
  events: string[];
  start: string;
  /** The cubes that each of the first infection cards brings. */
  start_cubes: number[];
  /** By the number of players. */
  cards_dealt: Record<string, number>;
}

export interface Draft {
  mode: "new" | "joined" | "pasted";
  text: string;
  /** In the order of play. */
  roles: string[];
  epidemics: number;
  turn: string;
  /**
   * Cards or cities in the order tapped, by what they are: "infected", "hand medic", "on top 0".
   * Cubes are under "cubes 2", or with a colour that is not the city's own "cubes 2 red".
   */
  lists: Record<string, string[]>;
  numbers: { drawn: number; outbreaks: number; actions: number };
  /** The parts that the players have said are complete. */
  confirmed: string[];
}

export function draftFrom(saved: string, { view }: Box): Draft {
  const empty: Draft = {
    mode: "new",
    text: "",
    roles: [],
    epidemics: view.epidemics_in_all,
    turn: "",
    lists: {},
    numbers: { drawn: 0, outbreaks: 0, actions: view.numbers.actions },
    confirmed: [],
  };
  return saved ? { ...empty, ...(JSON.parse(saved) as Partial<Draft>) } : empty;
}

export function toggled(list: readonly string[], item: string): string[] {
  return list.includes(item) ? list.filter((each) => each !== item) : [...list, item];
}
