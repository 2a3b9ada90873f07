// What a review's values add up to: a graph, and the costliest moves.

import { type Frames, type Replay, type Review, type ReviewedMove, routes } from "../protocol";
import { request } from "../site/api";
import type { ChartPoint } from "./chart";
import { unpacked } from "./frames";

const COSTLIEST = 5;
/** Smaller differences are mostly the noise of the agent's search. */
const LEAST_COST = 0.01;

/** A costly move, with the view from before it, which a board needs to put it into words. */
export type Slip = ReviewedMove & { view: unknown };

/**
 * For the team, or in a competitive game for the first seat. Where seats move at once, each
 * believes in its own best plan, so the graph takes the mean of their opinions.
 */
export function valuesOf(review: Review, replay: Replay, cooperative: boolean): ChartPoint[] {
  const byStep = new Map<number, number[]>();
  for (const { step, seat, choices } of review.moves) {
    const value = choices[0]?.value ?? null;
    if (value === null) continue;
    byStep.set(step, [...(byStep.get(step) ?? []), cooperative || seat === 0 ? value : 1 - value]);
  }
  const { result, log } = replay;
  if (byStep.size > 0 && result && !result.fault)
    byStep.set(log.length, result.payoffs.slice(0, 1));
  return [...byStep].map(([step, values]) => ({
    step,
    value: values.reduce((sum, value) => sum + value) / values.length,
  }));
}

export function loadCostliest(
  id: string,
  moves: readonly ReviewedMove[],
  text: boolean,
): Promise<Slip[]> {
  return Promise.all(
    moves
      .filter(({ cost }) => (cost ?? 0) >= LEAST_COST)
      .sort((a, b) => (b.cost ?? 0) - (a.cost ?? 0))
      .slice(0, COSTLIEST)
      .map(async (move) => {
        const { frames } = await request<Frames>(routes.frames(id, move.step, 1, { text }));
        return { ...move, view: unpacked(frames)[0]?.view };
      }),
  );
}
