// What the pages and the server say to each other. docs/web-protocol.md is the guide, and says
// which parts are a promise to other programs.
// Seats and steps count from 0. A move is its text in the game's notation.

import type { PlanAnswer, PlanRequest } from "./coach/protocol";

export type Seat = number;
export type Settings = Record<string, string>;
/** Keys are seat numbers. */
export type BySeat<T> = Partial<Record<Seat, T>>;

/** Paths under /api. Any other path without a file extension is answered with index.html. */
export const routes = {
  /** GET: Site. */
  site: "/api/site",
  /** POST: NewToken. Keep it: seats belong to it. Routes take it as "Authorization: Bearer". */
  tokens: "/api/tokens",
  /** GET: RoomList. POST a NewRoom, with a token: Created. */
  rooms: "/api/rooms",
  /** WebSocket: ClientMessage up, ServerMessage down. */
  socket: (room: string) => `/api/rooms/${room}/socket`,
  /** GET: FitAgents. */
  agents: (room: string) => `/api/rooms/${room}/agents`,
  /** POST the bytes of a map, with the host's token, before the start: Created. */
  map: (room: string, name: string) => `/api/rooms/${room}/map?name=${encodeURIComponent(name)}`,
  /** POST the bytes of any file that `kibitz replay` reads, with a token: Created. */
  replays: "/api/replays",
  /** GET: Replay. A finished room is a replay under the same id. */
  replay: (id: string) => `/api/replays/${id}`,
  /** GET: Frames, at most 100. With a seat, as that seat saw them; else with all hands open. */
  frames: (
    id: string,
    from: number,
    count: number,
    { seat, text }: { seat?: Seat; text: boolean },
  ) =>
    `/api/replays/${id}/frames?from=${from}&count=${count}&text=${Number(text)}${seat === undefined ? "" : `&seat=${seat}`}`,
  /** GET: a file to save. `format` is one of GameDescription.formats; the default is a record. */
  record: (id: string, format?: string) =>
    `/api/replays/${id}/record${format ? `?format=${encodeURIComponent(format)}` : ""}`,
  /** GET: Review, in coach/protocol.ts. The first request starts it, and it grows until it is done. */
  review: (id: string) => `/api/replays/${id}/review`,
} as const;

/** The body of every HTTP answer from 400 up. The message is written for people. */
export interface Problem {
  error: string;
}

// The site

export interface Site {
  games: GameDescription[];
  /** Where other devices reach the site, for links to share; null for the page's own origin. */
  origin: string | null;
}

export interface GameDescription {
  name: string;
  title: string;
  summary: string;
  cooperative: boolean;
  /** One person may hold several seats. */
  many_seats: boolean;
  undo: boolean;
  score_label: string;
  options: OptionDescription[];
  agents: AgentDescription[];
  /** The `spec` of the agent to seat beside people. */
  companion: string;
  /** Some of its agents can say what their hints mean. */
  meanings?: boolean;
  /** Other programs' formats that a replay can be saved in. */
  formats: string[];
}

export interface OptionDescription {
  name: string;
  /** A list is distinct `choices` joined by "+", or one of `words`. Flags are "true" or "false". */
  kind: "integer" | "real" | "flag" | "choice" | "list" | "text";
  /** Some defaults depend on other options, so send only what the person changed. */
  default: string;
  help: string;
  min?: number;
  max?: number;
  choices?: string[];
  words?: string[];
  /** A map of at most this size can be uploaded for it. Its name is then one more choice. */
  upload_bytes?: number;
}

export interface AgentDescription {
  spec: string;
  summary: string;
  /** It sees hidden cards, and must be labelled so. */
  ceiling: boolean;
}

/** The `spec` of each agent that could take a seat in a room now. */
export interface FitAgents {
  agents: string[];
}

export interface NewToken {
  token: string;
}

export interface Created {
  id: string;
}

// Rooms

export type Phase = "waiting" | "playing" | "over";
/** How quickly agents move. */
export type Pace = "paused" | "slow" | "normal" | "fast";

export interface NewRoom {
  /** The creator's name. */
  name: string;
  /** Give `game` or `from`. */
  game?: string;
  settings?: Settings;
  /** Play on from a replay, after `step` steps. */
  from?: { replay: string; step: number };
  /** The default is ["me"]. Seats beyond the list, and null ones, are empty. */
  seats?: ("me" | { agent: string } | null)[];
  /** Start at once, with the game's companion in each empty seat. */
  start?: boolean;
  /** Shown among the open rooms. The default is true, or false with `start`. */
  listed?: boolean;
  /** Players may ask what the agent would do. The default is true. */
  advice?: boolean;
  /** Agents say what their hints mean. The default is true. */
  meanings?: boolean;
  /** The default is the site's. */
  pace?: Pace;
}

export interface RoomList {
  /** Listed rooms that wait or play, newest first. */
  open: RoomSummary[];
  /** The rooms that the token made or has a seat in, newest first. */
  mine: RoomSummary[];
}

export interface RoomSummary {
  id: string;
  game: string;
  phase: Phase;
  /** By seat; null for an empty one. */
  players: (string | null)[];
  your_turn: boolean;
  /** Seconds since 1970. */
  updated: number;
  result: Result | null;
  rematch: string | null;
}

export type SeatHolder =
  | { kind: "empty" }
  /** `gone`: they have been away for so long that others may hand the seat to an agent. */
  | { kind: "person"; name: string; you: boolean; present: boolean; gone: boolean }
  /** `yours`: it stands in for you, and "sit" takes the seat back. */
  | { kind: "agent"; name: string; ceiling: boolean; yours: boolean };

/** A seat changed hands: `to` decides for it from step `step` on. */
export interface Handover {
  step: number;
  seat: Seat;
  from: string;
  to: string;
}

export interface Room {
  id: string;
  game: string;
  phase: Phase;
  /** Every option, defaults included. */
  settings: Settings;
  /** The options that the host chose. */
  chosen: Settings;
  seats: SeatHolder[];
  /** The names of those present without a seat. */
  observers: string[];
  /** You may configure the room, seat agents and start. */
  host: boolean;
  listed: boolean;
  advice: boolean;
  /** Whether the log has events that say what agents meant by their hints. */
  meanings: boolean;
  pace: Pace;
  /** The number of steps taken over from a replay, whose options are then settled; else null. */
  continued: number | null;
  handovers: Handover[];
  /** Run by the site itself: no observers, chat, changes of seat or pace, rematch or replay. */
  fixed: boolean;
  /** The room in which the rematch is played, once someone has asked for one. */
  rematch: string | null;
  /** The rematch goes on from the same position of a replay. */
  rematch_same_start: boolean;
}

// Games

/** Each game adds its own fields. */
export interface GameEvent {
  kind: string;
  text: string;
}

export interface LogEntry<Event = GameEvent> {
  /** The turn in which the step was made, counted from 1. */
  turn: number;
  moves: BySeat<string>;
  events: Event[];
}

export interface Result {
  /** A few words, such as "outbreaks"; "forfeit" if `fault` is set. */
  ending: string;
  /** By seat, from 0 to 1. Only a win is 1. */
  payoffs: number[];
  score: number;
  turns: number;
  /** The cause is "resigned", or what went wrong with an agent. */
  fault: { seats: Seat[]; cause: string } | null;
}

export interface Position<View = unknown> {
  /** Changes with every step and every undo. A move must quote it. */
  serial: number;
  /** The number of steps made, which is the length of the log. */
  step: number;
  /** The seats that you hold. */
  seats: Seat[];
  /** What they know; the public view for an observer. Once the game is over, what all knew. */
  view: View;
  to_act: Seat[];
  /** Those of `to_act` that have not chosen yet. */
  waiting: Seat[];
  /** For each of your seats in `waiting`. */
  legal: BySeat<string[]>;
  /** What your seats have chosen, while another seat is still choosing. */
  committed: BySeat<string>;
  /** "undo" would take back your latest move. It never takes back another person's action. */
  may_undo: boolean;
  /** All that you could take back is having let chances to interrupt go by. */
  only_passed: boolean;
  result: Result | null;
}

export interface Choice {
  move: string;
  /** The expected payoff from 0 to 1 for the seat, if the agent estimates one. */
  value: number | null;
  /** The move, then those that the agent expects to follow. */
  line: string[];
  reason: string;
}

export interface ChatLine {
  name: string;
  /** The speaker's first seat; null for an observer. */
  seat: Seat | null;
  text: string;
  /** Seconds since 1970. */
  time: number;
}

/**
 * Any message but "hello" and "ping" may carry these keys, and is then answered with "done" or an
 * error. One whose number is not above the sender's last is not carried out again.
 */
export interface Numbered {
  /** Random, and different for each page. */
  sender: string;
  number: number;
}

export type ClientMessage =
  /**
   * First, on every connection. Send it again to change your name. With `text`, views are text.
   * With `pings`, you promise a message every few seconds, and silence means that you are away.
   */
  | { type: "hello"; token: string; name: string; text?: boolean; pings?: boolean }
  | { type: "ping" }
  /** Takes an empty seat. In a game without `many_seats`, you leave your old one. */
  | { type: "sit"; seat: Seat }
  /** Before the start: empties your own seat, or for the host any seat. */
  | { type: "stand"; seat: Seat }
  /**
   * Before the start, for the host. In play, for your own seat, or without `agent` for that of
   * someone who is gone.
   */
  | { type: "seat_agent"; seat: Seat; agent?: string }
  /** For the host, before the start. `settings` replaces all of Room.chosen. */
  | {
      type: "configure";
      settings?: Settings;
      listed?: boolean;
      advice?: boolean;
      meanings?: boolean;
    }
  /** For the host. The companion takes each empty seat. */
  | { type: "start" }
  /** Acknowledged by the next "state", by which time it is on disk. Safe to send twice. */
  | { type: "move"; serial: number; seat: Seat; move: string }
  | { type: "undo"; serial: number }
  | { type: "resign"; seat: Seat }
  | { type: "advise"; seat: Seat }
  /** In a game that advises on whole turns. The answer then has no `choices`. */
  | ({ type: "advise"; seat: Seat } & PlanRequest)
  /** For the host and the players. */
  | { type: "pace"; pace: Pace }
  /** At most 500 characters. */
  | { type: "chat"; text: string }
  /** `place` is any text of at most 64 characters that the board understands. */
  | { type: "point"; place: string }
  /** Private to the seat. At most 256 keys of 64 characters, texts of 500. Empty text deletes. */
  | { type: "note"; seat: Seat; key: string; text: string }
  /** For the host and the players, once the game is over. The answer is Room.rematch. */
  | { type: "rematch"; same_start?: boolean };

/** "hello" is answered with "room", "chat", "notes" and, once the game has started, "state". */
export type ServerMessage<View = unknown, Event = GameEvent> =
  | { type: "room"; room: Room }
  /**
   * Keep the first `from` entries of your log and append `log`. `cause` says whether to animate:
   * "step" brings exactly one new entry; "commit" (one of several seats has chosen), "undo" and
   * "end" (by resignation or fault) bring none; "sync" brings the whole log.
   */
  | {
      type: "state";
      cause: "sync" | "step" | "commit" | "undo" | "end";
      position: Position<View>;
      from: number;
      log: LogEntry<Event>[];
    }
  /** With `all`, the lines replace those that you have. */
  | { type: "chat"; all: boolean; lines: ChatLine[] }
  | { type: "point"; name: string; seat: Seat | null; place: string }
  /** All the notes of your seats. Your own changes are not echoed. */
  | { type: "notes"; notes: BySeat<Record<string, string>> }
  /** The best choice first. Drop it if `serial` is no longer the position's. */
  | ({ type: "advice"; serial: number; seat: Seat; agent: string; choices: Choice[] } & PlanAnswer)
  | { type: "pong" }
  /** The numbered message has been carried out, and is on disk. */
  | { type: "done"; number: number }
  /**
   * Show a "refused" message. Ignore "stale": the game had moved on. After "gone" (no such room)
   * the server closes the socket; do not reconnect. After any other close, do.
   */
  | {
      type: "error";
      code: "refused" | "stale" | "gone";
      message: string;
      /** The type of the message that this answers. */
      about?: string;
      /** It only came too soon after others. */
      try_again?: boolean;
    };

// Replays

export interface Replay<Event = GameEvent> {
  id: string;
  game: string;
  settings: Settings;
  players: string[];
  handovers: Handover[];
  log: LogEntry<Event>[];
  /** Null for an upload that stops before the end. */
  result: Result | null;
}

/** Frame N is the position after N steps, so there is one more than the log has entries. */
export interface Frame {
  view: unknown;
  to_act: Seat[];
}

/** In place of its view, a frame may have the fields in which it differs from the one before. */
export type PackedFrame = Frame | { changes: object; to_act: Seat[] };

export interface Frames {
  from: number;
  frames: PackedFrame[];
}
