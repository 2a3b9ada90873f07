// What the pages give a board, and what a board gives back. A board is the default export of
// web/boards/NAME/index.tsx, where NAME is the game's name; the build finds it there.
//
// The server owns the rules: a board draws a view, offers the moves that it is given and reports a
// choice. It runs at a live table, in a replay and inside a report, so it fetches and stores nothing.

import type { ComponentType } from "preact";
import type { RealTableParts } from "./real_table/protocol";

/** Something that the viewer's seats saw happen. Games add keys of their own. */
export interface GameEvent {
  kind: string;
  text: string;
}

/** One decision, or one round of simultaneous decisions. */
export interface Step<Event = GameEvent> {
  /** By seat; null for a seat that did not move. */
  moves: readonly (string | null)[];
  events: readonly Event[];
  /** Who held each seat at this step, in a game in which a seat has changed hands. */
  names?: readonly string[];
}

export interface SeatMove {
  seat: number;
  move: string;
}

/** What is left of the advice on a whole turn. */
export interface BoardPlan {
  moves: readonly SeatMove[];
  /** The board is to make them: until this is null again, or up to the next hidden card. */
  playing: "step" | "all" | null;
}

/** A mistake in a review, to be drawn over the position in which it began. */
export interface Sketch {
  played: readonly SeatMove[];
  better: readonly SeatMove[];
  /** Where it did harm later. */
  places: readonly string[];
}

/** How a game's log bears on a plan. */
export interface PlanRules {
  /** The move only lets a chance to interrupt go by. */
  isIdle(move: string): boolean;
  /** The step showed something new, which ends any plan. */
  reveals(step: Step): boolean;
}

/** Someone is pointing at a place. It lasts a few seconds. */
export interface Pointer {
  place: string;
  by: string;
}

/** What stays the same throughout a game. */
export interface Setting {
  /** Every option of the game, defaults included, as `--set` spells it. */
  options: Readonly<Record<string, string>>;
  /** Who holds each seat. Its length is the number of seats. */
  names: readonly string[];
  /** The seats whose view this is; none for an observer. */
  seats: readonly number[];
}

/** Text by key, kept for the viewer and shown to nobody else. */
export interface Memory {
  values: Readonly<Record<string, string>>;
  /** An empty value forgets the key. */
  set(key: string, value: string): void;
}

export interface BoardProps<View = unknown, Event = GameEvent> extends Setting {
  view: View;
  /** Every step up to this view. Undo and replay make it shorter. */
  steps: readonly Step<Event>[];
  /**
   * The last `fresh` steps arrived with this view and may be animated. It is 0 after loading, a
   * jump or an undo. The board also renders for other reasons, so key effects on `steps.length`.
   */
  fresh: number;
  /** The seats that have yet to choose; none once the game is over. */
  toAct: readonly number[];
  over: boolean;
  /** By seat, the moves that the viewer may make now. All empty in a replay or after committing. */
  legal: readonly (readonly string[])[];
  /** By seat, a move of the viewer's that is on its way or waits for another seat's. */
  chosen?: readonly (string | null)[] | undefined;
  onMove(seat: number, move: string): void;
  /** Set while the viewer's last move may be taken back. The table has a button for it too. */
  onUndo?: (() => void) | undefined;
  /**
   * Has the table name these seats in place of `toAct` and hold back the result, until null is sent:
   * while the board answers a decision by itself, or with no seats while it is still animating.
   */
  onAnnounce?: ((seats: readonly number[] | null) => void) | undefined;
  /** Has the log stop after so many of the events of `steps`, until null is sent. */
  onTold(events: number | null): void;
  /**
   * A move to highlight: the agent's advice, or in a review the better move. It is a new object
   * whenever someone asks to see it.
   */
  advised: SeatMove | null;
  /** The board must not let a chance to interrupt go by that this needs. */
  plan?: BoardPlan | undefined;
  sketch?: Sketch | undefined;
  /** In a review, each seat's expected payoff from 0 to 1. */
  evaluation: readonly number[] | null;
  /**
   * Mark whatever can be pointed at with `data-place="ID"`, and give it an `aria-label` or a
   * `data-place-name`. The table does the rest: its Point button or Alt-click sends the ID, and it
   * draws a ring there for everyone. This list is for a board that wants more than that.
   */
  pointers: readonly Pointer[];
  /** For this game only, such as notes on cards. */
  notes: Memory;
  /** For every game on this board, such as the level of help. */
  preferences: Memory;
  reducedMotion: boolean;
}

export interface BoardModule<View = unknown, Event = GameEvent> {
  /**
   * Fills the width that it is given, from 336 to about 1,100 pixels; size it with container queries
   * (`@container board (...)`), not media queries. On a desktop it should fit `var(--board-height)`.
   * The table around it shows whose turn it is, the log, the result, undo, advice and pace.
   */
  Board: ComponentType<BoardProps<View, Event>>;
  /** A few short paragraphs, with h3 as the highest heading. */
  HowToPlay: ComponentType<{ options: Setting["options"] }>;
  /** The log's lines for one step. Without it, the log shows each event's text. */
  logLines?(step: Step<Event>, setting: Setting, view: View): string[];
  /** A move in words, for advice and reviews; `view` is from before it. Else its notation is shown. */
  moveLabel?(move: SeatMove, setting: Setting, view: View): string;
  /** What a seat is called beside its holder's name: "White", "Medic". */
  seatLabel?(seat: number, view: View): string;
  /** The result in a sentence, from the last view: "Lost to the eighth outbreak, with 3 cures." */
  resultText?(setting: Setting, view: View): string;
  /** What an agent's value from 0 to 1 means, if not "Winning chance". */
  valueName?: string;
  /** For a game that advises on whole turns. Its board then carries out `plan`. */
  plans?: PlanRules;
  /** For a game that can be followed at a real table. */
  realTable?: RealTableParts<View>;
  /** An agent's reason for a move, reworded in the board's own terms. */
  reasonText?(reason: string, setting: Setting): string;
}
