// The board itself: a grid of buttons under a drawing of the pieces. A move is two clicks or a drag.

import { useRef, useState } from "preact/hooks";
import { Arrow, middle, Piece, SQUARE } from "./pieces";
import { cellOf, ends, ownerOf, type Props, SIDE, SIDES, squareAt } from "./view";

const STEPS: Partial<Record<string, [columns: number, rows: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};
/** How far a pointer must go, in hundredths of a square, before a press becomes a drag. */
const SLIP = 12;
const LINES = Array.from({ length: SIDE }, (_, line) => line);

interface Drag {
  from: string;
  x: number;
  y: number;
}

export function Squares({ flipped, ...props }: Props & { flipped: boolean }) {
  const { view, steps, advised } = props;
  const seat = props.legal.findIndex((moves) => moves.length > 0);
  const legal = props.legal[seat] ?? [];
  const targetsOf = (square: string | null) =>
    legal.map(ends).flatMap(([from, to]) => (from === square ? to : []));

  const grid = useRef<HTMLDivElement>(null);
  const press = useRef<Drag | null>(null);
  const dropped = useRef(-1);
  const [drag, setDrag] = useState<Drag | null>(null);
  const [picked, pick] = useState<{ square: string; step: number } | null>(null);
  const [cursor, setCursor] = useState<string | null>(null);
  const selected =
    drag?.from ?? (picked?.step === steps.length && seat >= 0 ? picked.square : null);
  const targets = targetsOf(selected);
  const last = steps.at(-1)?.events.find(({ kind }) => kind === "move");
  const tabStop = cursor ?? squareAt({ column: 3, row: SIDE - 2 }, flipped);

  function play(move: string) {
    pick(null);
    props.onMove(seat, move);
  }

  function choose(square: string) {
    if (targets.includes(square)) return play(selected + square);
    const movable = square !== selected && targetsOf(square).length > 0;
    pick(movable ? { square, step: steps.length } : null);
  }

  function pointAt({ clientX, clientY }: PointerEvent) {
    const { left = 0, top = 0, width = 1 } = grid.current?.getBoundingClientRect() ?? {};
    const scale = (SIDE * SQUARE) / width;
    return { x: (clientX - left) * scale, y: (clientY - top) * scale };
  }

  function squareUnder({ x, y }: { x: number; y: number }) {
    return squareAt({ column: Math.floor(x / SQUARE), row: Math.floor(y / SQUARE) }, flipped);
  }

  function endDrag() {
    press.current = null;
    setDrag(null);
  }

  function onPointerMove(event: PointerEvent) {
    const start = press.current;
    if (!start) return;
    if (event.buttons === 0) return endDrag();
    const at = pointAt(event);
    if (!drag && Math.hypot(at.x - start.x, at.y - start.y) < SLIP) return;
    // The capture also keeps the drag from ending in a click on a square.
    grid.current?.setPointerCapture(event.pointerId);
    setDrag({ from: start.from, ...at });
  }

  function onPointerUp(event: PointerEvent) {
    const to = squareUnder(pointAt(event));
    if (drag && to !== null && targets.includes(to)) {
      dropped.current = steps.length + 1;
      play(drag.from + to);
    } else if (drag) {
      pick(to === drag.from ? { square: to, step: steps.length } : null);
    }
    endDrag();
  }

  function onKeyDown(event: KeyboardEvent, square: string) {
    if (event.key === "Escape") pick(null);
    const step = STEPS[event.key];
    if (!step || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    const { column, row } = cellOf(square, flipped);
    const next = squareAt({ column: column + step[0], row: row + step[1] }, flipped);
    grid.current?.querySelector<HTMLElement>(`[data-place="${next}"]`)?.focus();
  }

  function square(column: number, row: number) {
    const name = squareAt({ column, row }, flipped) ?? "";
    const owner = ownerOf(view, name);
    const target = targets.includes(name);
    const movable = targetsOf(name).length > 0;
    const moved = name === last?.from || name === last?.to;
    const label = [
      name,
      owner !== null && SIDES[owner],
      target && (owner === null ? "move here" : "capture"),
      name === last?.to && "last move",
      advised && ends(advised.move).includes(name) && "advised",
    ];
    const marks = [
      (column + row) % 2 === 1 && "bt-dark",
      moved && "bt-last",
      movable && "bt-movable",
      target && (owner === null ? "bt-step" : "bt-capture"),
      target && drag && squareUnder(drag) === name && "bt-under",
    ];
    return (
      <button
        key={name}
        type="button"
        class={marks.filter(Boolean).join(" ")}
        tabIndex={name === tabStop ? 0 : -1}
        aria-label={label.filter(Boolean).join(", ")}
        aria-pressed={movable ? name === selected : undefined}
        data-place={name}
        data-place-name={name}
        data-rank={column === 0 ? name.charAt(1) : undefined}
        data-file={row === SIDE - 1 ? name.charAt(0) : undefined}
        onClick={() => choose(name)}
        onFocus={() => setCursor(name)}
        onKeyDown={(event) => onKeyDown(event, name)}
        onPointerDown={(event) => {
          if (movable && event.button === 0) press.current = { from: name, ...pointAt(event) };
        }}
      />
    );
  }

  function piece(name: string, owner: number, mark = "") {
    const held = drag?.from === name && !mark;
    const { x, y } = held ? drag : middle(cellOf(name, flipped));
    const arrives = name === last?.to && props.fresh > 0 && dropped.current !== steps.length;
    const start = middle(cellOf(last?.from ?? name, flipped));
    return (
      <g key={`${name} ${owner}`} transform={`translate(${x} ${y})`}>
        <g
          class={mark || (held ? "bt-held" : arrives ? "bt-arrives" : undefined)}
          style={arrives ? { "--from": `${start.x - x}px, ${start.y - y}px` } : undefined}
        >
          <Piece seat={owner} up={(owner === 0) !== flipped} />
        </g>
      </g>
    );
  }

  // The piece that moves is drawn last, so that it passes over the others.
  const onTop = drag?.from ?? last?.to;
  const pieces = [view.white, view.black]
    .flatMap((squares, owner) => squares.map((name) => ({ name, owner })))
    .sort((a, b) => Number(a.name === onTop) - Number(b.name === onTop));
  const taken = last?.capture && last.to && props.fresh > 0 && !props.reducedMotion && last.to;
  const [from, to] = ends(advised?.move ?? "");
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for forms.
    <div
      class="bt-squares"
      ref={grid}
      role="group"
      aria-label="Board. Arrow keys go from square to square, and Enter picks a piece or moves it."
      onPointerMove={onPointerMove}
      onPointerUp={onPointerUp}
      onPointerCancel={endDrag}
    >
      {LINES.flatMap((row) => LINES.map((column) => square(column, row)))}
      <svg viewBox={`0 0 ${SIDE * SQUARE} ${SIDE * SQUARE}`} aria-hidden="true">
        {taken && piece(taken, ownerOf(view, taken) === 0 ? 1 : 0, "bt-taken")}
        {pieces.map(({ name, owner }) => piece(name, owner))}
        {view.winner !== null && last?.to && (
          <circle
            class="bt-winner"
            cx={middle(cellOf(last.to, flipped)).x}
            cy={middle(cellOf(last.to, flipped)).y}
            r="43"
          />
        )}
        {advised && <Arrow from={cellOf(from, flipped)} to={cellOf(to, flipped)} />}
      </svg>
    </div>
  );
}
