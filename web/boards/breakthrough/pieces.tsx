// What is drawn over the squares, in units of a hundredth of a square.

import type { Cell } from "./view";

export const SQUARE = 100;

/** A disc with a chevron that points the way it runs. */
export function Piece({ seat, up }: { seat: number; up: boolean }) {
  return (
    <g class={`bt-piece bt-side-${seat}`}>
      <circle class="bt-shadow" cy="4" r="38" />
      <circle class="bt-body" r="37" />
      <circle class="bt-groove" r="28" />
      <path class="bt-chevron" d={up ? "M-13 6 0-8 13 6" : "M-13-6 0 8 13-6"} />
    </g>
  );
}

export function middle({ column, row }: Cell): { x: number; y: number } {
  return { x: (column + 0.5) * SQUARE, y: (row + 0.5) * SQUARE };
}

export function Arrow({ from, to }: { from: Cell; to: Cell }) {
  const [a, b] = [middle(from), middle(to)];
  const length = Math.hypot(b.x - a.x, b.y - a.y);
  const angle = (Math.atan2(b.y - a.y, b.x - a.x) * 180) / Math.PI;
  return (
    <path
      class="bt-advice"
      transform={`translate(${a.x} ${a.y}) rotate(${angle})`}
      d={`M16-8H${length - 28}v-15L${length + 8} 0l-36 23v-15H16Z`}
    />
  );
}
