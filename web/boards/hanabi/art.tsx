// The drawings: a symbol for each suit, fireworks and the night behind them.

import type { Worth } from "./knowledge";
import { RAINBOW } from "./view";

/** Each fills a box from -10 to 10. */
const SYMBOLS: Record<string, string> = {
  red: "M0-9 10 8H-10Z",
  yellow: "M0-10 3-3.4 10-2.6 4.8 2.3 6.2 9.4 0 5.9-6.2 9.4-4.8 2.3-10-2.6-3-3.4Z",
  green: "M-3 9.5-1.2 4.6A4.9 4.9 0 1 1-4.2-3.4 4.9 4.9 0 1 1 4.2-3.4 4.9 4.9 0 1 1 1.2 4.6L3 9.5Z",
  blue: "M0-8.6a8.6 8.6 0 1 0 .01 0Z",
  purple: "M0-10 9 0 0 10-9 0Z",
  teal: "M-8-8H8V8H-8Zm4.5 4.5v7h7v-7Z",
  black: "M3-9A9.4 9.4 0 1 0 9 4.5 7.6 7.6 0 0 1 3-9Z",
  rainbow: "M-10 7V2a10 10 0 0 1 20 0v5H4.5V2a4.5 4.5 0 0 0-9 0v5Z",
};

interface SymbolProps {
  suit: string;
  x?: number;
  y?: number;
  size?: number;
}

/** For use inside a drawing. */
export function SuitShape({ suit, x = 0, y = 0, size = 20 }: SymbolProps) {
  return <path d={SYMBOLS[suit]} transform={`translate(${x} ${y}) scale(${size / 20})`} />;
}

export function SuitIcon({ suit }: { suit: string }) {
  return (
    <svg class="hb-icon" viewBox="-10 -10 20 20" aria-hidden="true">
      <SuitShape suit={suit} />
    </svg>
  );
}

const WORTH_MARKS: Record<Worth, string> = {
  playable: "M-4.5 .5-1.5 3.5 4.5-3.5",
  last: "M0-5V1M0 5v.01",
  useless: "M-3.5-3.5l7 7m0-7-7 7",
};

export function WorthBadge({ worth }: { worth: Worth }) {
  return (
    <svg class={`hb-badge hb-${worth}`} viewBox="-10 -10 20 20" aria-hidden="true">
      <circle r="9" />
      <path d={WORTH_MARKS[worth]} />
    </svg>
  );
}

/** Strokes from `inner` to `outer`, evenly around the origin. `shift` turns them by part of a gap. */
export function rays(count: number, inner: number, outer: number, shift = 0): string {
  const point = (angle: number, radius: number) =>
    `${(Math.sin(angle) * radius).toFixed(1)} ${(-Math.cos(angle) * radius).toFixed(1)}`;
  return Array.from({ length: count }, (_, i) => {
    const angle = (2 * Math.PI * (i + shift)) / count;
    return `M${point(angle, inner)}L${point(angle, outer)}`;
  }).join("");
}

/** A firework gains one of these with each card. */
const RINGS = [
  { d: rays(8, 5, 13), width: 2.2 },
  { d: rays(16, 16, 22, 0.5), width: 1.8 },
  { d: rays(16, 20, 31), width: 1.6 },
  { d: rays(16, 28, 40, 0.5) + rays(16, 36, 36.6), width: 1.5 },
  { d: rays(32, 46.5, 46.7, 0.5) + rays(16, 41, 44), width: 2.2 },
];
const SPECTRUM = ["red", "yellow", "green", "blue", "purple"];

export function Firework({ suit, height }: { suit: string; height: number }) {
  return (
    <>
      <circle class="hb-halo" r={10 + 7 * height} />
      {RINGS.slice(0, height).map(({ d, width }, ring) => (
        <path
          key={d}
          class={`hb-ring hb-${suit === RAINBOW ? SPECTRUM[ring] : suit}`}
          d={d}
          stroke-width={width}
        />
      ))}
      <circle r="2" fill="#fff" />
    </>
  );
}

// Two irrational strides scatter the stars without a pattern that shows.
const STARS = Array.from({ length: 70 }, (_, i) => {
  return `M${Math.round((i * i * 41.42 + i * 618) % 1100)} ${Math.round((i * 75.49) % 140)}h.1`;
});

export function Night() {
  return (
    <svg
      class="hb-night"
      viewBox="0 0 1100 200"
      preserveAspectRatio="xMidYMax slice"
      aria-hidden="true"
    >
      <g stroke="#fff" stroke-linecap="round">
        <path d={STARS.slice(0, 50).join("")} stroke-width="1.2" opacity=".45" />
        <path d={STARS.slice(50).join("")} stroke-width="2" opacity=".7" />
      </g>
      <path fill="#232a5c" d="M0 160q90-34 190-8t170-6 190 8 200-10 170 4 180-6V200H0Z" />
      <path fill="#121637" d="M0 178q140-18 280-4t270-2 280 0 270-4V200H0Z" />
    </svg>
  );
}
