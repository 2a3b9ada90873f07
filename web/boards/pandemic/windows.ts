// What the board does by itself in windows for events, and to carry out a plan. It has no hooks,
// so a script can follow advice as the board does.

import type { PlanRules, Step } from "../../src/board";
import type { Props, View } from "./view";

export const PAUSES = {
  useful: "When it may matter",
  always: "At every chance",
  asked: "Only when I ask",
} as const;
export type Pause = keyof typeof PAUSES;

export const UNDO = Symbol("undo");

const REVEALING = ["draw", "epidemic", "intensify", "infect", "turn", "end"];

export const planRules: PlanRules = {
  isIdle: (move) => move === "wait" || move === "wave",
  reveals: ({ moves, events }) =>
    moves.includes("play forecast") || events.some(({ kind }) => REVEALING.includes(kind)),
};

export function worthAsking(view: View, legal: readonly string[], pause: Pause): boolean {
  if (pause !== "useful") return pause === "always";
  if (view.stage === "infect") {
    return legal.includes("play forecast") || legal.includes("play one_quiet_night");
  }
  return view.stage === "intensify" || view.stage === "epidemic";
}

/** The step in which the seat let a window go by, if nothing has happened since. */
export function lastWait(steps: readonly Step[], seat: number): number | null {
  for (const [index, { moves, events }] of [...steps.entries()].reverse()) {
    if (events.length > 0 || !moves.some((move) => move && planRules.isIdle(move))) break;
    if (moves[seat]) return index;
  }
  return null;
}

/**
 * What a plan asks of the board while `seat` is to decide: a move, an undo, null to stop for the
 * player, or undefined if it does not care. `passed` has the windows that went by unasked.
 */
export function planAnswer(
  props: Pick<Props, "plan" | "view" | "steps" | "seats" | "legal" | "onUndo">,
  seat: number,
  passed: ReadonlySet<number>,
): string | typeof UNDO | null | undefined {
  const { plan, view, steps, seats } = props;
  if (!plan || seat < 0) return undefined;
  const [next] = plan.moves;
  if (next?.seat === seat && props.legal[seat]?.includes(next.move))
    return plan.playing ? next.move : null;
  const missed = next && seats.includes(next.seat) ? lastWait(steps, next.seat) : null;
  if (missed !== null && props.onUndo && (plan.playing || passed.has(missed))) return UNDO;
  if (!plan.playing || view.choice !== "window") return undefined;
  return plan.playing === "all" && !next ? "wave" : "wait";
}
