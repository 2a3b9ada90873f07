import type { Step } from "../board";
import type { LogEntry } from "../protocol";

export interface LoggedStep extends Step {
  turn: number;
}

export function stepOf({ turn, moves, events }: LogEntry, seats: number): LoggedStep {
  return { turn, events, moves: Array.from({ length: seats }, (_, seat) => moves[seat] ?? null) };
}
