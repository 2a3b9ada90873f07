// The game's JSON, as docs/breakthrough.md describes it, and the geometry of its squares.

import type { BoardProps, GameEvent } from "../../src/board";

export interface View {
  white: string[];
  black: string[];
  to_move: number | null;
  winner: number | null;
}

export interface Happening extends GameEvent {
  from?: string;
  to?: string;
  capture?: boolean;
}

export type Props = BoardProps<View, Happening>;

export const SIDE = 8;
export const SIDES = ["White", "Black"] as const;
const FILES = "abcdefgh";

/** Columns and rows count from the top left corner of the board as it is shown. */
export interface Cell {
  column: number;
  row: number;
}

export function cellOf(square: string, flipped: boolean): Cell {
  const [file, rank] = [FILES.indexOf(square.charAt(0)), Number(square.charAt(1)) - 1];
  return flipped ? { column: SIDE - 1 - file, row: rank } : { column: file, row: SIDE - 1 - rank };
}

export function squareAt({ column, row }: Cell, flipped: boolean): string | null {
  if (Math.min(column, row) < 0 || Math.max(column, row) >= SIDE) return null;
  return flipped ? `${FILES[SIDE - 1 - column]}${row + 1}` : `${FILES[column]}${SIDE - row}`;
}

export function ends(move: string): [from: string, to: string] {
  return [move.slice(0, 2), move.slice(2)];
}

export function ownerOf(view: View, square: string): 0 | 1 | null {
  if (view.white.includes(square)) return 0;
  return view.black.includes(square) ? 1 : null;
}
