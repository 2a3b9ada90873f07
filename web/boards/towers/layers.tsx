// What is drawn on the map, from the ground up.

import type { ComponentChildren } from "preact";
import { CELL, Gate, Obstacle, UnitArt } from "./art";
import {
  type Cell,
  distance,
  type Event,
  type Options,
  parseMove,
  sameCell,
  stat,
  type View,
} from "./view";
import { cellName } from "./words";

const middle = ([x, y]: Cell) => [(x + 0.5) * CELL, (y + 0.5) * CELL] as const;
const onPath = (view: View, position: number): Cell => view.path[position] ?? [0, 0];

export function allCells({ width, height }: View): Cell[] {
  return Array.from({ length: width * height }, (_, i) => [i % width, Math.floor(i / width)]);
}

/** The cells as one shape, with a margin inside each. */
export function squares(cells: readonly Cell[], inset = 0): string {
  const size = CELL - 2 * inset;
  return cells
    .map(([x, y]) => `M${x * CELL + inset} ${y * CELL + inset}h${size}v${size}h${-size}Z`)
    .join("");
}

export function At({
  cell,
  seat,
  children,
}: {
  cell: Cell;
  seat?: number;
  children: ComponentChildren;
}) {
  return (
    <g
      class={seat === undefined ? undefined : `tw-side-${seat}`}
      transform={`translate(${middle(cell)})`}
    >
      {children}
    </g>
  );
}

export function Terrain({ view }: { view: View }) {
  const cells = allCells(view);
  const road = `M${view.path.map(middle).join("L")}`;
  const tufts = cells
    .filter(([x, y]) => (x * 7 + y * 11) % 3 === 0)
    .map(
      ([x, y]) =>
        `M${x * CELL + 8 + ((x * 13 + y * 7) % 22)} ${y * CELL + 12 + ((x * 5 + y * 17) % 20)}l-1.5-3m3.5 3 1.5-3.5`,
    );
  return (
    <>
      <rect class="tw-grass" width={view.width * CELL} height={view.height * CELL} />
      <path class="tw-mown" d={squares(cells.filter(([x, y]) => (x + y) % 2 === 0))} />
      <path class="tw-tufts" d={tufts.join("")} />
      <path class="tw-verge" d={road} />
      <path class="tw-road" d={road} />
      <path class="tw-paces" d={view.path.map((cell) => `M${middle(cell)}h.01`).join("")} />
      {view.obstacles.map((cell) => (
        <At key={`${cell}`} cell={cell}>
          <Obstacle variety={(cell[0] * 5 + cell[1] * 3 + cell[0] * cell[1]) % 7} />
        </At>
      ))}
      {[0, view.path.length - 1].map((position, seat) => (
        <At key={seat} cell={onPath(view, position)} seat={seat}>
          <Gate seat={seat} />
        </At>
      ))}
    </>
  );
}

/** Unseen squares on top, for the pointer and for pointing. */
export function Places({ view }: { view: View }) {
  return (
    <g fill="transparent">
      {allCells(view).map((cell) => (
        <path
          key={`${cell}`}
          d={squares([cell])}
          data-place={`${cell}`}
          data-place-name={cellName(cell)}
        />
      ))}
    </g>
  );
}

export function withinRange(view: View, centres: readonly Cell[], range: number): Cell[] {
  return allCells(view).filter((cell) => centres.some((centre) => distance(cell, centre) <= range));
}

/** A tinted region with a line around it. */
export function Region({
  cells,
  seat,
  strong,
}: {
  cells: readonly Cell[];
  seat: number;
  strong?: boolean;
}) {
  const inside = new Set(cells.map(String));
  const edges = cells.flatMap(([x, y]) => {
    const [left, top] = [x * CELL, y * CELL];
    return [
      inside.has(`${x},${y - 1}`) ? "" : `M${left} ${top}h${CELL}`,
      inside.has(`${x},${y + 1}`) ? "" : `M${left} ${top + CELL}h${CELL}`,
      inside.has(`${x - 1},${y}`) ? "" : `M${left} ${top}v${CELL}`,
      inside.has(`${x + 1},${y}`) ? "" : `M${left + CELL} ${top}v${CELL}`,
    ];
  });
  return (
    <g class={`tw-region tw-side-${seat}${strong ? " tw-strong" : ""}`}>
      <path class="tw-tint" d={squares(cells)} />
      <path class="tw-border" d={edges.join("")} />
    </g>
  );
}

export function Buildings({ view, events }: { view: View; events: readonly Event[] }) {
  const built = events.flatMap((event) =>
    event.kind === "bought" ? [parseMove(event.move)?.cell] : [],
  );
  return (
    <>
      {view.sides.flatMap((side, seat) =>
        (["farm", "turret"] as const).flatMap((unit) =>
          side[`${unit}s`].map(({ cell }) => (
            <At key={`${cell}`} cell={cell} seat={seat}>
              <g class={built.some((other) => sameCell(cell, other)) ? "tw-new" : undefined}>
                <UnitArt seat={seat} unit={unit} />
              </g>
            </At>
          )),
        ),
      )}
    </>
  );
}

export function Soldiers({ view, options }: { view: View; options: Options }) {
  return (
    <>
      {view.sides.flatMap(({ soldiers }, seat) =>
        soldiers.map(({ id, kind, hp, position }) => {
          const shared = view.sides[1 - seat]?.soldiers.some(
            (enemy) => enemy.position === position,
          );
          const [x, y] = middle(onPath(view, position));
          const aside = shared ? 20 * seat - 10 : 0;
          const health = hp / stat(options, kind, "hp");
          return (
            <g
              key={`${seat}-${id}`}
              class={`tw-soldier tw-side-${seat}`}
              style={{ transform: `translate(${x + aside}px, ${y}px) scale(${shared ? 0.75 : 1})` }}
            >
              <g class="tw-new">
                <UnitArt seat={seat} unit={kind} />
                <rect x="-12" y="-19" width="24" height="5" rx="2.5" fill="#20252c" />
                <rect
                  class="tw-health"
                  x="-11"
                  y="-18"
                  width={Math.max(2, 22 * health)}
                  height="3"
                  rx="1.5"
                  fill={health > 0.5 ? "#62df8e" : health > 0.25 ? "#f7cf4f" : "#ff7a70"}
                />
              </g>
            </g>
          );
        }),
      )}
    </>
  );
}

/** The last turn's shots, wounds and losses. They stay until the next, so a still picture tells them. */
export function Fighting({ view, events }: { view: View; events: readonly Event[] }) {
  return (
    <>
      {events.map((event) => {
        if (!("unit" in event)) return null;
        const { kind, seat, id } = event;
        const survivor = view.sides[seat]?.soldiers.find((soldier) => soldier.id === id);
        const cell = onPath(view, survivor?.position ?? event.position);
        const key = `${view.turn}-${kind}-${seat}-${id}`;
        if (event.kind !== "hit") {
          return (
            <At key={key} cell={cell} seat={seat}>
              {kind === "through" && <circle class="tw-triumph" r="18" />}
              <g class={`tw-${kind}`}>
                <UnitArt seat={seat} unit={event.unit} />
              </g>
            </At>
          );
        }
        const [x, y] = middle(cell);
        return (
          <g key={key} class={`tw-side-${1 - seat}`}>
            {event.attackers.map(({ unit, cell: from }) => {
              const [fromX, fromY] = middle(from);
              const length = Math.hypot(x - fromX, y - fromY) || 1;
              // Shots run from rim to rim, and arch so that two opposite ones do not overlap.
              const [alongX, alongY] = [(x - fromX) / length, (y - fromY) / length];
              const arch = unit === "melee" ? 4 : length / 5;
              const start = [fromX + 11 * alongX, fromY + 11 * alongY];
              const bend = [(x + fromX) / 2 + arch * alongY, (y + fromY) / 2 - arch * alongX];
              const end = [x - 12 * alongX, y - 12 * alongY];
              return (
                <path
                  key={`${unit}${from}`}
                  class="tw-shot"
                  pathLength={1}
                  d={`M${start}Q${bend} ${end}`}
                />
              );
            })}
            <text class="tw-damage" x={x} y={y + 19}>
              −{event.damage}
            </text>
          </g>
        );
      })}
    </>
  );
}
