// Following a game that is played with real cards: what the server says, and what a board adds.

import type { ComponentType } from "preact";
import type { LogEntry, Result, Settings } from "../protocol";

export const tableRoutes = {
  /** GET: TableList. POST {game, position}, with a token: Created. Its replay has the same id. */
  tables: "/api/real-tables",
  /** GET: what the game's Setup must know of its box. */
  box: (game: string) => `/api/boxes/${game}`,
  /** POST {game, position}: {problem}, which is null for a position that a game can start from. */
  positions: "/api/positions",
  /**
   * GET: TableState, or {unchanged} if `serial` is still the table's. POST {serial, add} to make an
   * entry, or {serial, keep} to take back all but so many: TableState.
   */
  table: (id: string, serial?: number) =>
    `/api/real-tables/${id}${serial ? `?serial=${serial}` : ""}`,
  /** POST {serial} and a PlanRequest's line: PlanAnswer. */
  advice: (id: string) => `/api/real-tables/${id}/advice`,
} as const;

export const tablePaths = {
  setup: (game: string) => `/follow/${game}`,
  table: (id: string) => `/table/${id}`,
};

export interface TableList {
  /** The games that can be followed. */
  games: string[];
  mine: { id: string; game: string; updated: number }[];
}

export interface CardQuestion {
  deck: string;
  text: string;
  /** The likeliest first. The entry for one is "card NAME". */
  options: { card: string; chance: number }[];
}

export interface TableState {
  game: string;
  serial: number;
  /** The token is the one that set it up. */
  yours: boolean;
  settings: Settings;
  entries: number;
  /** What to keep in order to take back the last entry that a player would count. */
  undo_to: number;
  /** Keep the first `from` entries of your log, and append `log`. */
  from: number;
  log: LogEntry[];
  view: unknown;
  to_act: number[];
  /** By seat. All are empty while a card is asked for. */
  legal: string[][];
  question: CardQuestion | null;
  instructions: string[];
  /** Empty where no position can stand. */
  position: string;
  result: Result | null;
}

export interface SetupProps<Box = unknown> {
  box: Box;
  /** What has been entered so far, as the Setup last saved it. It survives a reload. */
  draft: string;
  onDraft(draft: string): void;
  /** Gives what is wrong with a position, or null. */
  check(position: string): Promise<string | null>;
  onStart(position: string): void;
}

export interface RealTableParts<View> {
  Setup: ComponentType<SetupProps<never>>;
  /** Offers a question's cards. */
  Cards: ComponentType<{ view: View; question: CardQuestion; onPick(card: string): void }>;
  /** What the next cards may bring. */
  Outlook: ComponentType<{ view: View }>;
}
