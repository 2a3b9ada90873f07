// What a review's turns add up to: a graph, and the costliest of them.

import { chanceText } from "../coach/plan";
import type { Mistake, Review, Scale } from "../coach/protocol";
import type { Replay } from "../protocol";
import { counted } from "../ui/words";
import type { ChartPoint } from "./chart";

export type Slip = Mistake & { turn: number };

/** A turn's play takes the first half of its width, and its luck the second. */
export function pointsOf({ turns, done }: Review, { log, result }: Replay): ChartPoint[] {
  const points: ChartPoint[] = [];
  let cause: ChartPoint["cause"];
  for (const [index, { step, value, after_play }] of turns.entries()) {
    if (value === null) continue;
    points.push({ step, value, cause });
    cause = after_play === null ? undefined : "luck";
    const next = turns[index + 1]?.step ?? (done ? log.length : step + 1);
    if (after_play !== null)
      points.push({ step: (step + next) / 2, value: after_play, cause: "play" });
  }
  const payoff = done && result && !result.fault ? result.payoffs[0] : undefined;
  if (points.length > 0 && payoff !== undefined)
    points.push({ step: log.length, value: payoff, cause });
  return points;
}

/** The costliest first. */
export function slipsOf({ turns }: Review): Slip[] {
  return turns
    .flatMap(({ turn, mistakes }) => mistakes.map((mistake) => ({ ...mistake, turn })))
    .sort((a, b) => (b.cost ?? 0) - (a.cost ?? 0));
}

export function valueText({ whole, unit }: Scale, value: number): string {
  return unit ? counted(Math.round(value * whole), unit) : chanceText(value);
}

export function costText({ whole, unit }: Scale, cost: number): string {
  const amount = Math.round(cost * whole);
  return `${amount > 0 ? "−" : ""}${counted(amount, unit || "pt")}`;
}
