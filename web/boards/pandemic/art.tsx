// The pieces and icons. Each disease has a shape as well as a colour.

import type { CSSProperties } from "preact";
import { own, type View } from "./view";

const DARK_INK = "#1b2430";
const HUES: Record<string, [fill: string, ink?: string]> = {
  blue: ["light-dark(#2668d3, #4585ee)"],
  yellow: ["light-dark(#f0b90d, #f2c437)", DARK_INK],
  red: ["light-dark(#d6362f, #e84f47)"],
  black: ["light-dark(#2b3038, #08090c)"],
  green: ["#2a914b"],
  violet: ["#8a55d6"],
  teal: ["#0f8f96"],
  orange: ["#ef7d1a", DARK_INK],
  amber: ["#eba417", DARK_INK],
  purple: ["#9040b8"],
  pink: ["#f07fb4", DARK_INK],
  brown: ["#8c5a33"],
  grey: ["#77808c"],
  gray: ["#77808c"],
  white: ["#e4e4de", DARK_INK],
};

/** Each fits a circle of radius 5. */
const SHAPES = [
  "M0-5 5 0 0 5-5 0Z",
  "M-4 0a4 4 0 1 0 8 0a4 4 0 1 0-8 0Z",
  "M0-4.8 4.8 3.6H-4.8Z",
  "M0-5.4 1.5-1.8 5.2-1.6 2.3.9 3.2 4.5 0 2.5-3.2 4.5-2.3.9-5.2-1.6-1.5-1.8Z",
  "M-1.6-4.6h3.2v3h3v3.2h-3v3h-3.2v-3h-3v-3.2h3Z",
  "M-4.2-4.2h8.4L1 0l3.2 4.2h-8.4L-1 0Z",
];

export interface Look {
  style: CSSProperties;
  shape: string;
  /** The colour's name says what it looks like. */
  obvious: boolean;
}

/** A colour with an unknown name gets a hue that no other has asked for. */
export function lookOf(view: View, color: string): Look {
  const colors = Object.keys(view.supply);
  const spare = Object.keys(HUES).filter((name) => !colors.includes(name));
  const unknown = colors.filter((name) => !own(HUES, name));
  const [fill, ink = "#fff"] = own(HUES, spare[unknown.indexOf(color)] ?? color) ?? ["#77808c"];
  return {
    style: { "--disease": fill, "--on-disease": ink },
    shape: SHAPES[colors.indexOf(color)] ?? "",
    obvious: !unknown.includes(color),
  };
}

export function seatStyle(seat: number): CSSProperties {
  return { "--seat": `var(--seat-${seat})` };
}

export const CUBE = 16;

export function CubeShape({ look }: { look: Look }) {
  return (
    <g class="pd-cube" style={look.style}>
      <rect x={-CUBE / 2} y={-CUBE / 2} width={CUBE} height={CUBE} rx="2.5" />
      <path d={look.shape} transform="scale(.85)" />
    </g>
  );
}

export function Cube({ look }: { look: Look }) {
  return (
    <svg class="pd-icon" viewBox="-8.5 -8.5 17 17" aria-hidden="true">
      <CubeShape look={look} />
    </svg>
  );
}

/** Bears the initial of its role, which no two roles share. */
export function PawnShape({ seat, job }: { seat: number; job: string }) {
  return (
    <g class="pd-pawn" style={seatStyle(seat)}>
      <path d="M-4.6-.6A9.2 9.2 0 1 1 4.6-.6L8.6 10Q9 13 0 13T-8.6 10Z" />
      <text y="-4.4">{job.charAt(0).toUpperCase()}</text>
    </g>
  );
}

export function Pawn({ view, seat }: { view: View; seat: number }) {
  return (
    <svg class="pd-token" viewBox="-11 -19.5 22 34" aria-hidden="true">
      <PawnShape seat={seat} job={view.players[seat]?.role ?? ""} />
    </svg>
  );
}

/** Strokes on a grid of 20. */
const ICONS = {
  travel: "M2.5 10.5 17.5 3l-5 14.5-3-6ZM9.5 11.5l8-8.5",
  station: "M3.5 9 10 3l6.5 6v8h-13ZM10 9.5v5M7.5 12h5",
  cure: "M7.5 2.5h5M8.5 2.5v5l-4.5 8q-.8 2 1.2 2h9.6q2 0 1.2-2l-4.5-8v-5M6 12.5h8",
  share: "M3 7h13l-3.5-3.5M17 13H4l3.5 3.5",
  event: "M11.5 2 4.5 11.5h5L8.5 18l7-9.5h-5Z",
  pawn: "M10 3a3 3 0 1 0 0 6 3 3 0 0 0 0-6ZM8.5 9l-3 8h9l-3-8",
  burst:
    "M10 2v4M10 14v4M2 10h4M14 10h4M4.3 4.3l2.9 2.9M12.8 12.8l2.9 2.9M4.3 15.7l2.9-2.9M12.8 7.2l2.9-2.9",
  moon: "M16.5 12A7 7 0 1 1 8 3.5a6 6 0 0 0 8.5 8.5Z",
  list: "M4 5h12M4 10h12M4 15h12",
  advice: "m10 2.5 2.2 5 5.3.5-4 3.6 1.2 5.3L10 14.2l-4.7 2.7 1.2-5.3-4-3.6 5.3-.5Z",
  plus: "M4 10h12M10 4v12",
  minus: "M4 10h12",
  whole: "M3 7.5V3h4.5M12.5 3H17v4.5M17 12.5V17h-4.5M7.5 17H3v-4.5",
  close: "m5 5 10 10M15 5 5 15",
};
export type IconName = keyof typeof ICONS;

export function Icon({ name }: { name: IconName }) {
  return (
    <svg class="pd-icon pd-stroke" viewBox="0 0 20 20" aria-hidden="true">
      <path d={ICONS[name]} />
    </svg>
  );
}
