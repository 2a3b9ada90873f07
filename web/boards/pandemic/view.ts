// The game's JSON, as docs/pandemic.md describes it.

import type { BoardProps, GameEvent } from "../../src/board";

export interface MapFacts {
  cities: string[];
  labels: string[];
  colors: string[];
  links: number[][];
  places: ([lat: number, lon: number] | null)[];
}

export interface Player {
  role: string;
  power: string;
  cure_cards: number;
  city: string;
  hand: string[];
  stored: string[];
}

export interface RuleNumbers {
  actions: number;
  hand_limit: number;
  cure_cards: number;
  outbreak_limit: number;
  stations: number;
  infection_rates: number[];
  eradication: boolean;
}

export interface View {
  map: MapFacts;
  numbers: RuleNumbers;
  turn: number;
  current: number;
  stage: "actions" | "draw" | "intensify" | "epidemic" | "infect";
  choice:
    | "none"
    | "action"
    | "window"
    | "discard"
    | "dispatch"
    | "destination"
    | "station_site"
    | "close"
    | "keep"
    | "remove"
    | "forecast";
  mover: number | null;
  pending: string[];
  ending: "won" | "outbreaks" | "cubes" | "deck" | null;
  actions_left: number;
  players: Player[];
  stations: string[];
  cubes: Record<string, Record<string, number>>;
  supply: Record<string, number>;
  cured: string[];
  eradicated: string[];
  outbreaks: number;
  epidemics: number;
  epidemics_in_all: number;
  epidemic_window: { safe: number; cards: number };
  deck_size: number;
  undrawn: string[];
  player_discards: string[];
  infection_rate: number;
  infections_left: number;
  quiet_night: boolean;
  infection_piles: string[][];
  infection_discards: string[];
  infection_chances: Record<string, number>;
}

export interface Happening extends GameEvent {
  seat?: number;
  card?: string;
  cities?: string[];
  color?: string;
}

export type Props = BoardProps<View, Happening>;

export const CARDS_PER_DRAW = 2;
export const FULL_CITY = 3;

/** A map may call a city "constructor", so inherited keys must not count. */
export function own<T>(table: Readonly<Record<string, T>>, key: string): T | undefined {
  return Object.hasOwn(table, key) ? table[key] : undefined;
}

export function cubesIn(view: View, city: string): [color: string, count: number][] {
  return Object.entries(own(view.cubes, city) ?? {}).filter(([, count]) => count > 0);
}

export function chanceOf(view: View, city: string): number {
  return own(view.infection_chances, city) ?? 0;
}

/** Undefined for an event. */
export function colorOf(view: View, card: string): string | undefined {
  return view.map.colors[view.map.cities.indexOf(card)];
}

export function neighborsOf(view: View, city: string): string[] {
  const { cities, links } = view.map;
  return (links[cities.indexOf(city)] ?? []).flatMap((link) => cities[link] ?? []);
}

/** The city of the pawn that the next move would move. */
export function moverCity(view: View): string {
  return view.players[view.mover ?? view.current]?.city ?? "";
}

/** The cities that the Quarantine Specialist keeps free of new cubes. */
export function quarantined(view: View): string[] {
  const city = view.players.find(({ role }) => role === "quarantine_specialist")?.city;
  return city === undefined ? [] : [city, ...neighborsOf(view, city)];
}

/** Whether turning the city's card now would start an outbreak. */
export function wouldBreakOut(view: View, city: string): boolean {
  const color = colorOf(view, city);
  const full = cubesIn(view, city).some(([held, count]) => held === color && count === FULL_CITY);
  return full && !quarantined(view).includes(city);
}

/** The chance that the next draw holds an epidemic. */
export function epidemicChance({ epidemic_window: { safe, cards } }: View): number {
  return cards === 0 ? 0 : Math.min(Math.max(CARDS_PER_DRAW - safe, 0), cards) / cards;
}

/** City cards by colour, then events. */
export function sortedCards(view: View, cards: readonly string[]): string[] {
  const colors = Object.keys(view.supply);
  const rank = (card: string) => {
    const color = colorOf(view, card);
    return color === undefined ? colors.length : colors.indexOf(color);
  };
  return [...cards].sort((a, b) => rank(a) - rank(b));
}
