// The drawings. Each fits a cell from -20 to 20, and takes its side's colour from --side. Left's
// things are round and Right's are pointed, so that colour is not the only difference.

import type { SoldierKind, Unit } from "./view";

export const CELL = 40;

export function Emblem({
  seat,
  x = 0,
  y = 0,
  size = 4,
}: {
  seat: number;
  x?: number;
  y?: number;
  size?: number;
}) {
  const reach = size * 1.25;
  return seat === 0 ? (
    <circle class="tw-emblem" cx={x} cy={y} r={size} />
  ) : (
    <path
      class="tw-emblem"
      d={`M${x} ${y - reach}l${reach} ${reach} ${-reach} ${reach} ${-reach} ${-reach}Z`}
    />
  );
}

function SoldierArt({ seat, kind }: { seat: number; kind: SoldierKind }) {
  return (
    <>
      <ellipse class="tw-shadow" cy="13" rx="10" ry="3" />
      <Emblem seat={seat} y={1} size={12} />
      <g class="tw-weapon" transform={`translate(0 1) scale(${seat === 0 ? 1 : -1} 1)`}>
        {kind === "melee" ? (
          <>
            <path d="M-2.8.8 4-6l2.5-.5L6-4-.8 2.8Z" fill="#fff" stroke-width=".8" />
            <path d="M-5-1 1 5M-2 2l-3.5 3.5" />
          </>
        ) : (
          <>
            <path d="M-3-7.5C4-5 4 5-3 7.5" />
            <path d="M-3-7.5v15M-6.5 0h14M5-2.2 7.5 0 5 2.2" stroke-width="1.1" />
          </>
        )}
      </g>
    </>
  );
}

function TurretArt({ seat }: { seat: number }) {
  return (
    <>
      <ellipse class="tw-shadow" cx="1" cy="15" rx="13" ry="3.5" />
      <path class="tw-roof" d={seat === 0 ? "M-8-6v-4a8 8 0 0 1 16 0v4Z" : "M-10-6 0-20 10-6Z"} />
      <path fill="#d5d2c8" d="M-9 15-7.5-2h15L9 15q-9 3-18 0Z" />
      <path fill="#a9a69e" d="M-7.5-2h15L9 15q-2.5 1-5 1.2L3.5 1h-11.3Z" />
      <path fill="#e9e6dc" d="M-11-9.5h4.4v3h4.4v-3h4.4v3h4.4v-3H11V-3L8.5-1h-17L-11-3Z" />
      <Emblem seat={seat} y={8} size={3.8} />
    </>
  );
}

function FarmArt({ seat }: { seat: number }) {
  return (
    <>
      <rect x="-16" y="-9" width="32" height="25" rx="4" fill="#a9793c" />
      <path
        stroke="#f0cd5f"
        stroke-width="3.4"
        stroke-linecap="round"
        d="M4-4.5h8M4 1h8M-12 6.5h24M-12 12h24"
      />
      <path fill="#f5efe0" d="M-14-8H0V3h-14Z" />
      <path fill="#5b4630" d="M-9-3h4v6h-4Z" />
      <path class="tw-roof" d={seat === 0 ? "M-16-7a9 9 0 0 1 18 0Z" : "M-17-7-7-17 3-7Z"} />
    </>
  );
}

export function UnitArt({ seat, unit }: { seat: number; unit: Unit }) {
  if (unit === "turret") return <TurretArt seat={seat} />;
  return unit === "farm" ? <FarmArt seat={seat} /> : <SoldierArt seat={seat} kind={unit} />;
}

export function Gate({ seat }: { seat: number }) {
  return (
    <>
      <ellipse class="tw-shadow" cy="16" rx="19" ry="3" />
      <path fill="#d5d2c8" d="M-18 16v-30h3v3h3v-3h3v7H9v-7h3v3h3v-3h3v30H8V6A8 8 0 0 0-8 6v10Z" />
      <path fill="#a9a69e" d="M-11-7h2v23h-2ZM16-14h2v30h-2Z" />
      <path fill="#3d3a3a" d="M-8 16V6A8 8 0 0 1 8 6v10Z" />
      <path class="tw-roof" d="M-17-6h6V7l-3-2.5L-17 7ZM11-6h6V7l-3-2.5L11 7Z" />
      <Emblem seat={seat} y={-10} size={5} />
    </>
  );
}

/** One of three kinds, by `variety`. */
export function Obstacle({ variety }: { variety: number }) {
  const shadow = <ellipse class="tw-shadow" cx="1" cy="13" rx="12" ry="3.5" />;
  if (variety % 4 === 0) {
    return (
      <>
        {shadow}
        <path class="tw-rock" d="M-13 13-10 1l7-6 8 2 5 7 3 9Z" />
        <path class="tw-shadow" d="m5-3 5 7 3 9H1l2-8Z" />
      </>
    );
  }
  const pine = variety % 2 === 1;
  return (
    <>
      {shadow}
      <path fill="#7a5a3a" d="M-2 5h4v9h-4Z" />
      <path
        class="tw-leaves"
        d={
          pine
            ? "M0-17 8-4H5l7 12h-24l7-12h-3Z"
            : "M-7 7a7 7 0 0 1-2-13 9 9 0 0 1 18 0A7 7 0 0 1 7 7Z"
        }
      />
      <path class="tw-shadow" d={pine ? "M0-17 8-4H5l7 12H0Z" : "M9-6A7 7 0 0 1 7 7H-4Q8 3 9-6Z"} />
    </>
  );
}

export function Coin() {
  return (
    <svg class="tw-coin" viewBox="-10 -10 20 20" role="img" aria-label="gold">
      <circle r="9" fill="#f2c04e" stroke="#a9740d" stroke-width="1.6" />
      <path d="M0-4.5v9" stroke="#a9740d" stroke-width="2.4" stroke-linecap="round" />
    </svg>
  );
}
