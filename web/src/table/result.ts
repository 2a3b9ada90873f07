import type { Result } from "../protocol";
import { counted, listed } from "../ui/words";
import type { Scene } from "./choices";

export interface Verdict {
  headline: string;
  detail: string;
  /** For the viewer. */
  won: boolean;
}

export interface Scoring {
  cooperative: boolean;
  score_label: string;
}

export function verdictOf(result: Result, game: Scoring, { board, setting, view }: Scene): Verdict {
  const { names, seats } = setting;
  const winner = result.payoffs.indexOf(1);
  const won = winner >= 0 && (game.cooperative || seats.includes(winner));
  let headline = winner < 0 ? "A draw" : won ? "You win" : `${names[winner]} wins`;
  if (game.cooperative) headline = won ? "Won!" : "Game over";

  if (result.fault) {
    const who = listed([...new Set(result.fault.seats.map((seat) => names[seat] ?? ""))]);
    const { cause } = result.fault;
    const detail = cause === "resigned" ? `${who} resigned.` : `${who} forfeited: ${cause}.`;
    return { headline, detail, won };
  }
  const score = game.cooperative ? ` ${game.score_label}: ${result.score}.` : "";
  const plain = `Ended after ${counted(result.turns, "turn")} (${result.ending}).${score}`;
  return { headline, detail: board.resultText?.(setting, view) ?? plain, won };
}
