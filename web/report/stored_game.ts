// A game as src/report/replay_json.cpp writes it into a report.

import type { Frame, LogEntry, PackedFrame, Result, Settings } from "../src/protocol";
import { unpacked } from "../src/replay/frames";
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

export function readStoredGame(json: string): StoredGame {
  const stored: Omit<StoredGame, "frames"> & { frames: PackedFrame[] } = JSON.parse(json);
  return { ...stored, frames: unpacked(stored.frames), players: seatNames(stored.players) };
}
