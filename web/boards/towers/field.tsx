// The map, and a cursor on it that the pointer or the arrow keys move.

import type { Ref } from "preact";
import { useEffect, useMemo, useRef } from "preact/hooks";
import { CELL, UnitArt } from "./art";
import {
  At,
  allCells,
  Buildings,
  Fighting,
  Places,
  Region,
  Soldiers,
  squares,
  Terrain,
  withinRange,
} from "./layers";
import {
  type BuildingKind,
  buildingAt,
  type Cell,
  isFree,
  type Options,
  type Props,
  type Purchase,
  parseMove,
  sameCell,
  stat,
  type View,
} from "./view";

const ARROWS: Record<string, Cell> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

interface FieldProps {
  game: Props;
  seat: number;
  /** The building that a click would place. */
  tool: BuildingKind | null;
  /** What has been ordered and is not there yet. */
  pending: Purchase[];
  cursor: Cell | null;
  showRanges: boolean;
  zoomed: boolean;
  focusRef: Ref<HTMLDivElement>;
  onCursor(cell: Cell | null): void;
  onChoose(cell: Cell): void;
}

function cellUnder({ target }: UIEvent): Cell | null {
  const [x, y] = (target as SVGElement).dataset.place?.split(",") ?? [];
  return y ? [Number(x), Number(y)] : null;
}

/** The reach of the turret or the soldiers on a cell. */
function Reach({ view, options, cell }: { view: View; options: Options; cell: Cell }) {
  const building = buildingAt(view, cell);
  if (building?.unit === "turret") {
    return (
      <Region
        strong
        seat={building.seat}
        cells={withinRange(view, [cell], stat(options, "turret", "range"))}
      />
    );
  }
  return (
    <>
      {view.sides.map(({ soldiers }, seat) => {
        const here = soldiers.find(({ position }) => sameCell(cell, view.path[position]));
        if (!here) return null;
        const range = stat(options, here.kind, "range");
        const cells = view.path.slice(
          Math.max(0, here.position - range),
          here.position + range + 1,
        );
        return <Region key={seat} strong seat={seat} cells={cells} />;
      })}
    </>
  );
}

function Ghost({
  view,
  seat,
  purchase,
  mark,
}: {
  view: View;
  seat: number;
  purchase: Purchase;
  mark: string;
}) {
  const cell = purchase.cell ?? view.path.at(seat === 0 ? 0 : -1) ?? [0, 0];
  return (
    <At cell={cell} seat={seat}>
      <rect class={mark} x="-18.5" y="-18.5" width="37" height="37" rx="6" />
      <g opacity=".7">
        <UnitArt seat={seat} unit={purchase.unit} />
      </g>
    </At>
  );
}

export function Field(props: FieldProps) {
  const { game, seat, tool, pending, cursor, onCursor, onChoose } = props;
  const { view, options, advised } = game;
  const events = game.steps.at(-1)?.events ?? [];
  const range = stat(options, "turret", "range");
  const touched = useRef(false);
  const drawing = useRef<SVGSVGElement>(null);

  // A large map has thousands of cells, and little of it changes from turn to turn.
  const land = `${view.path};${view.obstacles}`;
  const built = view.sides.map(({ turrets, farms }) => `${turrets.length},${farms.length}`).join();
  const terrain = useMemo(() => <Terrain view={view} />, [land]);
  const places = useMemo(() => <Places view={view} />, [land]);
  const buildings = useMemo(() => <Buildings view={view} events={events} />, [view]);
  const sites = useMemo(
    () =>
      tool &&
      squares(
        allCells(view).filter((cell) => isFree(view, cell)),
        4,
      ),
    [land, built, tool],
  );
  const ranges = useMemo(
    () =>
      view.sides.map(({ turrets }, side) => (
        <Region
          key={side}
          seat={side}
          cells={withinRange(
            view,
            turrets.map(({ cell }) => cell),
            range,
          )}
        />
      )),
    [land, built],
  );

  const reveal = (place: string | undefined, inline: ScrollLogicalPosition) =>
    drawing.current
      ?.querySelector(`[data-place="${CSS.escape(place ?? "")}"]`)
      ?.scrollIntoView({ block: "nearest", inline });
  const advice = parseMove(advised?.move);
  const pointed = game.pointers.at(-1)?.place;
  useEffect(() => void reveal(advice?.cell?.join(), "center"), [advised, props.zoomed]);
  useEffect(() => void reveal(pointed, "center"), [pointed]);

  const onKeyDown = (event: KeyboardEvent) => {
    const step = ARROWS[event.key];
    const from = cursor ?? view.path.at(seat === 0 ? 0 : -1) ?? [0, 0];
    if (step) {
      const within = (value: number, size: number) => Math.max(0, Math.min(size - 1, value));
      const next: Cell = [
        within(from[0] + step[0], view.width),
        within(from[1] + step[1], view.height),
      ];
      onCursor(next);
      reveal(String(next), "nearest");
    } else if (event.key === "Enter" || event.key === " ") {
      onChoose(from);
    } else {
      return;
    }
    event.preventDefault();
  };
  // A finger cannot hover, so its first tap shows the place and its second builds there.
  const onClick = (event: MouseEvent) => {
    const cell = cellUnder(event);
    if (!cell) return;
    if (touched.current && !sameCell(cell, cursor ?? undefined)) onCursor(cell);
    else onChoose(cell);
  };

  const site = tool && cursor && isFree(view, cursor) ? cursor : null;
  return (
    <div
      ref={props.focusRef}
      class={`tw-field${props.zoomed ? " tw-zoomed" : ""}${site ? " tw-placing" : ""}`}
      style={{ "--columns": view.width, "--rows": view.height }}
      role="application"
      aria-label="Map. The arrow keys move a cursor, and Enter builds."
      // biome-ignore lint/a11y/noNoninteractiveTabindex: an application handles its own keys.
      tabIndex={0}
      onKeyDown={onKeyDown}
      onClick={onClick}
      onPointerDown={(event) => {
        touched.current = event.pointerType === "touch";
      }}
      onPointerOver={(event) => event.pointerType !== "touch" && onCursor(cellUnder(event))}
      onPointerLeave={(event) => event.pointerType !== "touch" && onCursor(null)}
    >
      <svg
        ref={drawing}
        viewBox={`0 0 ${view.width * CELL} ${view.height * CELL}`}
        aria-hidden="true"
      >
        {terrain}
        {props.showRanges && ranges}
        {sites && <path class="tw-sites" d={sites} />}
        {cursor && <Reach view={view} options={options} cell={cursor} />}
        {site && tool === "turret" && (
          <Region strong seat={seat} cells={withinRange(view, [site], range)} />
        )}
        {buildings}
        <Soldiers view={view} options={options} />
        <Fighting view={view} events={events} />
        {advised && advice && (
          <Ghost view={view} seat={advised.seat} purchase={advice} mark="tw-advice-mark" />
        )}
        {pending.map(
          (purchase, i) =>
            purchase.cell && (
              <Ghost key={i} view={view} seat={seat} purchase={purchase} mark="tw-pending-mark" />
            ),
        )}
        {site && tool && (
          <Ghost view={view} seat={seat} purchase={{ unit: tool, cell: site }} mark="tw-cursor" />
        )}
        {cursor && !site && (
          <At cell={cursor}>
            <rect class="tw-cursor" x="-18.5" y="-18.5" width="37" height="37" rx="6" />
          </At>
        )}
        {places}
      </svg>
    </div>
  );
}
