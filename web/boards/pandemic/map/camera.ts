// Pan and zoom, by dragging, pinching, Ctrl with the wheel, and buttons.

import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Point } from "./layout";

interface Size {
  width: number;
  height: number;
}

/** The point of the map at the middle of the frame, and pixels for each of its units. */
interface Aim extends Point {
  scale: number;
}

/** A frame that would show the whole map smaller than this starts zoomed in. */
const LEGIBLE_SCALE = 0.6;
const CLOSE_SCALE = 0.8;
const LARGEST_SCALE = 2.4;
/** Pixels that a finger may slip while it taps. */
const SLIP = 6;

export interface Camera {
  frame: RefObject<HTMLDivElement>;
  size: Size;
  scale: number;
  /** All of the map is in sight. */
  whole: boolean;
  /** The move to this aim may be animated. */
  glides: boolean;
  toFrame(point: Point): Point;
  zoom(factor: number): void;
  /** Shows the surroundings of the point at a scale that can be read. */
  closeIn(point: Point): void;
  /** Brings the point to the middle, but unless `exactly` only if it is not near there already. */
  reveal(point: Point, exactly?: boolean): void;
  handlers: {
    onPointerDown(event: PointerEvent): void;
    onPointerMove(event: PointerEvent): void;
    onPointerUp(event: PointerEvent): void;
    onPointerCancel(event: PointerEvent): void;
    onWheel(event: WheelEvent): void;
  };
}

export function useCamera(map: Size, start: Point): Camera {
  const frame = useRef<HTMLDivElement>(null);
  const [size, setSize] = useState<Size>(map);
  const [chosen, choose] = useState<(Point & { scale: number | null; glides: boolean }) | null>(
    null,
  );
  const fingers = useRef(new Map<number, Point>()).current;
  const dragging = useRef(false);

  useLayoutEffect(() => {
    const element = frame.current;
    if (!element) return;
    const measure = () => setSize({ width: element.clientWidth, height: element.clientHeight });
    measure();
    const observer = new ResizeObserver(measure);
    observer.observe(element);
    return () => observer.disconnect();
  }, []);

  const fit = Math.min(size.width / map.width, size.height / map.height, LARGEST_SCALE) || 1;
  const usual = fit < LEGIBLE_SCALE ? CLOSE_SCALE : fit;
  const bounded = (scale: number) => Math.min(Math.max(scale, fit), LARGEST_SCALE);
  function settled(wish: Point & { scale?: number | null }): Aim {
    const scale = bounded(wish.scale ?? usual);
    const within = (at: number, seen: number, all: number) =>
      seen >= all ? all / 2 : Math.min(Math.max(at, seen / 2), all - seen / 2);
    return {
      x: within(wish.x, size.width / scale, map.width),
      y: within(wish.y, size.height / scale, map.height),
      scale,
    };
  }
  const aim = settled(chosen ?? start);
  const toFrame = ({ x, y }: Point) => ({
    x: (x - aim.x) * aim.scale + size.width / 2,
    y: (y - aim.y) * aim.scale + size.height / 2,
  });

  /** Zooms by `factor`, and takes what is under `from` to `to`. Both are in the window's pixels. */
  function carry(from: Point, to: Point, factor: number) {
    const box = frame.current?.getBoundingClientRect();
    if (!box) return;
    const middle = { x: box.left + box.width / 2, y: box.top + box.height / 2 };
    choose((last) => {
      const old = settled(last ?? start);
      const scale = bounded(old.scale * factor);
      const moved = (axis: keyof Point) =>
        old[axis] + (from[axis] - middle[axis]) / old.scale - (to[axis] - middle[axis]) / scale;
      return { x: moved("x"), y: moved("y"), scale, glides: false };
    });
  }

  function onPointerMove(event: PointerEvent) {
    const last = fingers.get(event.pointerId);
    if (!last) return;
    if (event.buttons === 0) return release(event);
    const now = { x: event.clientX, y: event.clientY };
    const gap = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
    if (!dragging.current && gap(last, now) < SLIP) return;
    dragging.current = true;
    // The capture also keeps the drag from ending in a click on a city.
    (event.currentTarget as Element).setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, now);
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (!other) return carry(last, now, 1);
    const between = (a: Point) => ({ x: (a.x + other.x) / 2, y: (a.y + other.y) / 2 });
    carry(between(last), between(now), gap(now, other) / (gap(last, other) || 1));
  }

  function release(event: PointerEvent) {
    fingers.delete(event.pointerId);
    dragging.current = fingers.size > 0;
  }

  return {
    frame,
    size,
    scale: aim.scale,
    whole: aim.scale <= fit,
    glides: chosen?.glides ?? false,
    toFrame,
    zoom: (factor) => choose({ ...aim, scale: bounded(aim.scale * factor), glides: true }),
    closeIn: ({ x, y }) => choose({ x, y, scale: null, glides: true }),
    reveal(point, exactly = false) {
      const { x, y } = toFrame(point);
      const central = (at: number, all: number) => Math.abs(at - all / 2) < 0.22 * all;
      const stays = aim.scale > fit && central(x, size.width) && central(y, size.height);
      const target = stays && !exactly ? aim : point;
      choose((last) => ({ x: target.x, y: target.y, scale: last?.scale ?? null, glides: !!last }));
    },
    handlers: {
      onPointerDown: (event) =>
        fingers.set(event.pointerId, { x: event.clientX, y: event.clientY }),
      onPointerMove,
      onPointerUp: release,
      onPointerCancel: release,
      onWheel(event) {
        if (!event.ctrlKey && !event.metaKey) return;
        event.preventDefault();
        const at = { x: event.clientX, y: event.clientY };
        carry(at, at, Math.exp(-Math.max(-40, Math.min(40, event.deltaY)) / 150));
      },
    },
  };
}
