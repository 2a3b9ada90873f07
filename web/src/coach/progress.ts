// How far a game has followed a plan. It has no hooks, so a script can follow advice as a page does.

import type { PlanRules, Step } from "../board";
import type { Plan } from "./protocol";

/** Where a game stands, leaving out the chances to interrupt that were let go by. */
export interface Anchor {
  moves: string[];
  reveals: number;
}

export function anchorOf(rules: PlanRules, steps: readonly Step[]): Anchor {
  return {
    moves: steps.flatMap(({ moves }) => moves.flatMap((m) => (m && !rules.isIdle(m) ? [m] : []))),
    reveals: steps.filter(rules.reveals).length,
  };
}

/** The plan's steps that have been made. Null if the game has left it, or shown something new. */
export function stepsDone(plan: Plan, given: Anchor, now: Anchor): number | null {
  const course = [...given.moves, ...plan.steps.map(({ move }) => move)];
  const done = now.moves.length - given.moves.length;
  const onCourse = done >= 0 && now.moves.every((move, i) => move === course[i]);
  return onCourse && now.reveals === given.reveals ? done : null;
}
