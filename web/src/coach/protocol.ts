// Advice on whole turns, and reviews. src/core/extensions/coaching.hpp says what the fields mean.

import type { SeatMove } from "../board";

export interface PlanStep extends SeatMove {
  /** A sentence. Empty for a first step that the next one describes, and in games without plans. */
  text: string;
}

/** The moves up to the point where something hidden is shown. It may have none. */
export interface Plan {
  steps: PlanStep[];
  /** The expected payoff from 0 to 1. */
  value: number | null;
  facts: string[];
}

/** Either the advice, or the position after some moves of one's own, which are not made. */
export type PlanRequest = { plans: true } | { line: string[]; judge: boolean };

export interface Trial {
  line: string[];
  view: unknown;
  /** Who decides next. `legal` is empty once cards would be turned. */
  seat: number;
  legal: string[];
  /** `own` is the line with its best finish. Without `differs`, the gap is only noise. */
  verdict: { own: Plan; advised: Plan; differs: boolean } | null;
}

export interface PlanAnswer {
  /** The best first. */
  plans?: Plan[];
  trial?: Trial;
}

export interface Mistake {
  /** The frame in which it began. */
  step: number;
  seat: number;
  played: Plan;
  better: Plan;
  /** In payoff. Null from an agent that puts no values on moves. */
  cost: number | null;
  sequel: string;
  /** The places of the board that the sequel names. */
  places: string[];
  /** Of that frame, where the steps have no text. */
  view: unknown;
}

/** Values are the team's payoff, or in a competitive game the first seat's. */
export interface ReviewedTurn {
  turn: number;
  step: number;
  value: number | null;
  /** The rest of the way to the next turn's value is luck. Null if the two cannot be told apart. */
  after_play: number | null;
  mistakes: Mistake[];
}

/** A payoff of 1 is `whole` of `unit`. No unit means percentage points of a chance. */
export interface Scale {
  whole: number;
  unit: string;
}

export interface Review extends Scale {
  done: boolean;
  /** From 0 to 1. */
  progress: number;
  /** Those that have been judged so far. */
  turns: ReviewedTurn[];
  /** Empty until it is done. */
  conclusion: string;
}
