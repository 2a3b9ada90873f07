// The coasts, bent so that every city stands where it belongs on them.

import { geoEquirectangular, geoGraticule, geoPath, geoTransform } from "d3-geo";
import { feature } from "topojson-client";
import type { Topology } from "topojson-specification";
import outlines from "world-atlas/land-110m.json";
import type { MapFacts } from "../view";
import { eastOf, extent, type Layout, type Point } from "./layout";

/** In degrees. The outlines are too coarse for a smaller map. */
const SMALLEST_REGION = 15;
/** How many degrees around it a city drags the land along. */
const REACH = 7;

interface Pin {
  from: Point;
  to: Point;
}

/** The straight line that best maps true positions to drawn ones along an axis. */
function fitted(pins: Pin[], axis: keyof Point): (value: number) => number {
  const mean = (of: (pin: Pin) => number) => pins.reduce((sum, p) => sum + of(p), 0) / pins.length;
  const [from, to] = [mean((p) => p.from[axis]), mean((p) => p.to[axis])];
  const slope =
    mean((p) => (p.from[axis] - from) * (p.to[axis] - to)) /
    (mean((p) => (p.from[axis] - from) ** 2) || 1);
  return (value) => to + slope * (value - from);
}

/** A plain projection plus smooth local shifts, fitted so that it takes each pin to its place. */
function rubberSheet(pins: Pin[]): (point: Point) => Point {
  const [plainX, plainY] = [fitted(pins, "x"), fitted(pins, "y")];
  const shifts = pins.map(() => ({ x: 0, y: 0 }));
  const bend = ({ x, y }: Point): Point => {
    const bent = { x: plainX(x), y: plainY(y) };
    for (const [i, { from }] of pins.entries()) {
      const weight = 1 / Math.hypot(1, (x - from.x) / REACH, (y - from.y) / REACH);
      bent.x += weight * (shifts[i]?.x ?? 0);
      bent.y += weight * (shifts[i]?.y ?? 0);
    }
    return bent;
  };
  // Gauss-Seidel, stopped early: an exact fit would fold the land between close neighbours.
  for (let round = 0; round < 40; round++) {
    for (const [i, { from, to }] of pins.entries()) {
      const [now, shift] = [bend(from), shifts[i] ?? { x: 0, y: 0 }];
      shift.x += 0.5 * (to.x - now.x);
      shift.y += 0.5 * (to.y - now.y);
    }
  }
  return bend;
}

export interface Land {
  coasts: string;
  grid: string;
}

/** SVG paths, or null if the map is not of a large part of the Earth. */
export function landFor(map: MapFacts, { meridian, points }: Layout): Land | null {
  if (meridian === null) return null;
  const pins = map.places.flatMap((place, city) => {
    const to = points[city];
    return place && to ? { from: { x: eastOf(meridian, place[1]), y: -place[0] }, to } : [];
  });
  const spans = [extent(pins.map(({ from }) => from.x)), extent(pins.map(({ from }) => from.y))];
  if (spans.some(({ size }) => size < SMALLEST_REGION)) return null;

  const bend = rubberSheet(pins);
  const bent = geoTransform({
    point(x, y) {
      const point = bend({ x, y });
      this.stream.point(point.x, point.y);
    },
  });
  const degrees = geoEquirectangular()
    .rotate([-meridian, 0])
    .scale(180 / Math.PI)
    .translate([0, 0])
    .precision(0);
  const path = geoPath({ stream: (sink) => degrees.stream(bent.stream(sink)) }).digits(1);
  const topology = outlines as unknown as Topology;
  const land = topology.objects.land;
  return {
    coasts: (land && path(feature(topology, land))) ?? "",
    grid: path(geoGraticule().step([30, 30]).precision(3)()) ?? "",
  };
}
