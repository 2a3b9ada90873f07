// A game as src/lab/report/replays.cpp writes it into a report.

import type { Frame, LogEntry, Result, Settings } from "../src/protocol";
import { seatNames } from "../src/ui/words";

export interface BotLog {
  seat: number;
  /** What it wrote before each step, by the step's number. After the last comes the rest. */
  parts: Partial<Record<number, string>>;
}

export interface StoredGame {
  game: { name: string; title: string; cooperative: boolean; score_label: string };
  title: string;
  settings: Settings;
  players: string[];
  log: LogEntry[];
  result: Result | null;
  frames: Frame[];
  bot_logs: BotLog[];
}

/** In place of its view, a frame may have the fields in which it differs from the one before. */
type PackedFrame = Frame & { changes?: object };

export function readStoredGame(json: string): StoredGame {
  const stored: StoredGame & { frames: PackedFrame[] } = JSON.parse(json);
  let view: unknown;
  const frames = stored.frames.map(({ changes, ...frame }: PackedFrame) => {
    view = changes ? { ...(view as object), ...changes } : frame.view;
    return { ...frame, view };
  });
  return { ...stored, frames, players: seatNames(stored.players) };
}
