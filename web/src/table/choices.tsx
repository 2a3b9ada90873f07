import type { BoardModule, SeatMove, Setting } from "../board";
import type { Choice } from "../protocol";
import { percent, sentence } from "../ui/words";

/** What a board needs to put a position's moves into words. */
export interface Scene {
  board: BoardModule;
  setting: Setting;
  view: unknown;
}

export function moveLabel({ board, setting, view }: Scene, move: SeatMove): string {
  return board.moveLabel?.(move, setting, view) ?? move.move;
}

export function valueName(board: BoardModule): string {
  return board.valueName ?? "Winning chance";
}

interface ChoicesProps extends Scene {
  seat: number;
  choices: readonly Choice[];
  /** The move that is highlighted on the board. */
  shown: string | undefined;
  onShow(move: string): void;
}

const MOST_CHOICES = 4;
const LONGEST_LINE = 8;

/** An agent's best move and the alternatives. */
export function Choices({ seat, choices, shown, onShow, ...scene }: ChoicesProps) {
  const { board, setting } = scene;
  return (
    <>
      {choices.some(({ value }) => value !== null) && <p class="value-name">{valueName(board)}</p>}
      <ol class="choices">
        {choices.slice(0, MOST_CHOICES).map(({ move, value, line, reason }) => (
          <li key={move}>
            <button type="button" aria-pressed={move === shown} onClick={() => onShow(move)}>
              <b>{moveLabel(scene, { seat, move })}</b>
              {value !== null && <span>{percent(value)}</span>}
              {move === shown && reason && (
                <small>{sentence(board.reasonText?.(reason, setting) ?? reason)}</small>
              )}
              {move === shown && !reason && line.length > 1 && (
                <small>Then {line.slice(1, LONGEST_LINE).join(", ")}</small>
              )}
            </button>
          </li>
        ))}
      </ol>
    </>
  );
}
