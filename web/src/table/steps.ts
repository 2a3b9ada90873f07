import { useMemo, useState } from "preact/hooks";
import type { Step } from "../board";
import type { LogEntry } from "../protocol";

export interface LoggedStep extends Step {
  turn: number;
  /** Lines for the log, on the seats that changed hands just before this step. */
  notices?: readonly string[];
}

export function stepOf({ turn, moves, events }: LogEntry, seats: number): LoggedStep {
  return { turn, events, moves: Array.from({ length: seats }, (_, seat) => moves[seat] ?? null) };
}

function upToEvent(steps: readonly LoggedStep[], count: number): LoggedStep[] {
  const told: LoggedStep[] = [];
  let left = count;
  for (const step of steps) {
    if (left <= 0) break;
    told.push(step.events.length <= left ? step : { ...step, events: step.events.slice(0, left) });
    left -= step.events.length;
  }
  return told;
}

/** The steps as far as the board has shown them, and the board's `onTold`. */
export function useTold(steps: readonly LoggedStep[]) {
  const [count, onTold] = useState<number | null>(null);
  const told = useMemo(() => (count === null ? steps : upToEvent(steps, count)), [steps, count]);
  return { told, onTold };
}
