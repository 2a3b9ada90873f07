// Gives every city of any map a place to be drawn.

import {
  forceCollide,
  forceLink,
  forceSimulation,
  forceX,
  forceY,
  type SimulationNodeDatum,
} from "d3-force";
import { type MapFacts, own } from "../view";
import { WORLD, WORLD_SIZE } from "./world";

export interface Point {
  x: number;
  y: number;
}

export interface Layout {
  width: number;
  height: number;
  /** In the order of the map's cities. */
  points: Point[];
  /** The longitude at the middle, if the layout follows coordinates. */
  meridian: number | null;
  /** The left and right edges meet. */
  wraps: boolean;
}

type Node = SimulationNodeDatum & Point;

/** The room that a city needs for its name, cubes and pawns. */
const CELL = { width: 112, height: 80 };
const MARGIN = { x: 76, y: 56 };
/** How near a link may pass to a city that it does not serve. */
const CLEARANCE = 26;
const TICKS = 300;

/** Degrees east of `meridian`, from -180 to 180. */
export function eastOf(meridian: number, lon: number): number {
  return ((((lon - meridian) % 360) + 540) % 360) - 180;
}

/** The meridian opposite the widest stretch with no city. */
function middleMeridian(longitudes: number[]): number {
  const sorted = [...longitudes].sort((a, b) => a - b);
  const gaps = sorted.map((lon, i) => ({
    lon,
    size: (sorted[i + 1] ?? (sorted[0] ?? 0) + 360) - lon,
  }));
  const widest = gaps.reduce((a, b) => (b.size > a.size ? b : a));
  return eastOf(0, widest.lon + widest.size / 2 + 180);
}

export function extent(values: number[]): { low: number; size: number } {
  const low = Math.min(...values);
  return { low, size: Math.max(...values) - low };
}

function linkedPairs(map: MapFacts): [number, number][] {
  return map.links.flatMap((ends, from) =>
    ends.filter((to) => to > from).map((to): [number, number] => [from, to]),
  );
}

/** Lengths of the shortest paths. A link between colours counts as longer, so regions form. */
function distances(map: MapFacts): number[][] {
  const rows = map.links.map((ends, from) =>
    map.cities.map((_, to): number => {
      if (!ends.includes(to)) return from === to ? 0 : Infinity;
      return map.colors[from] === map.colors[to] ? 1 : 2.2;
    }),
  );
  for (const [via, onward] of rows.entries()) {
    for (const row of rows) {
      for (const [to, rest] of onward.entries()) {
        row[to] = Math.min(row[to] ?? Infinity, (row[via] ?? Infinity) + rest);
      }
    }
  }
  return rows;
}

/** Places cities so that distance on the page follows distance by road, with the long side across. */
function byLinks(map: MapFacts): Point[] {
  const colors = [...new Set(map.colors)];
  const nodes: Node[] = map.colors.map((color, city) => {
    const angle = (2 * Math.PI * colors.indexOf(color)) / colors.length;
    return { x: 3 * Math.cos(angle) + Math.cos(city), y: 3 * Math.sin(angle) + Math.sin(city) };
  });
  const springs = distances(map).flatMap((row, source) =>
    row.slice(0, source).map((length, target) => ({ source, target, length })),
  );
  const pull = forceLink<Node, (typeof springs)[number]>(springs)
    .distance(({ length }) => length)
    .strength(({ length }) => 0.5 / length ** 2);
  forceSimulation(nodes).force("springs", pull).stop().tick(TICKS);

  const mean = (of: (node: Node) => number) =>
    nodes.reduce((sum, n) => sum + of(n), 0) / nodes.length;
  const [x, y] = [mean((n) => n.x), mean((n) => n.y)];
  const skew = mean((n) => 2 * (n.x - x) * (n.y - y));
  const axis =
    Math.atan2(
      skew,
      mean((n) => (n.x - x) ** 2 - (n.y - y) ** 2),
    ) / 2;
  const [cos, sin] = [Math.cos(axis), Math.sin(axis)];
  return nodes.map((n) => ({ x: 1.5 * (n.x * cos + n.y * sin), y: n.y * cos - n.x * sin }));
}

/** A city with no coordinates settles among its neighbours. */
function byCoordinates(map: MapFacts, meridian: number): Point[] {
  const latitudes = extent(map.places.flatMap((place) => place?.[0] ?? []));
  const narrowing = Math.max(0.3, Math.cos(((latitudes.low + latitudes.size / 2) * Math.PI) / 180));
  const known = map.places.map(
    (place) => place && { x: eastOf(meridian, place[1]) * narrowing, y: -place[0] },
  );
  const first = known.find((point) => point !== null) ?? { x: 0, y: 0 };
  let points = known.map((point) => point ?? first);
  for (let tick = 0; tick < TICKS; tick++) {
    points = known.map((point, city) => {
      const around = (map.links[city] ?? []).flatMap((link) => points[link] ?? []);
      const mean = (axis: "x" | "y") => around.reduce((sum, p) => sum + p[axis], 0) / around.length;
      return point ?? { x: mean("x"), y: mean("y") };
    });
  }
  return points;
}

/** Pushes a city aside when a link would seem to call there. */
function keepOffLinks(nodes: Node[], pairs: [number, number][]): () => void {
  return () => {
    for (const [from, to] of pairs) {
      const [a, b] = [nodes[from], nodes[to]];
      if (!a || !b) continue;
      const length = Math.hypot(b.x - a.x, b.y - a.y) || 1;
      const [dx, dy] = [(b.x - a.x) / length, (b.y - a.y) / length];
      for (const node of nodes) {
        const along = (node.x - a.x) * dx + (node.y - a.y) * dy;
        const aside = (node.y - a.y) * dx - (node.x - a.x) * dy;
        if (along < CLEARANCE || along > length - CLEARANCE || Math.abs(aside) > CLEARANCE)
          continue;
        const push = 0.1 * ((aside < 0 ? -CLEARANCE : CLEARANCE) - aside);
        node.vx = (node.vx ?? 0) - push * dy;
        node.vy = (node.vy ?? 0) + push * dx;
      }
    }
  };
}

/** Scales a sketch to the number of cities, and moves them apart until their names have room. */
function spread(map: MapFacts, sketch: Point[]): Pick<Layout, "width" | "height" | "points"> {
  const across = 190 * Math.sqrt(sketch.length);
  const [wide, high] = [extent(sketch.map((p) => p.x)).size, extent(sketch.map((p) => p.y)).size];
  const scale = across / (Math.max(wide, 1.8 * high) || 1);
  // Squeezed sideways, a city's cell is a circle.
  const squeeze = CELL.height / CELL.width;
  const nodes: Node[] = sketch.map(({ x, y }) => ({ x: x * scale * squeeze, y: y * scale }));
  const homes = nodes.map((node) => ({ ...node }));
  // On a very dense map some link crosses every spot.
  const pairs = linkedPairs(map);
  forceSimulation(nodes)
    .force("x", forceX<Node>((_, city) => homes[city]?.x ?? 0).strength(0.08))
    .force("y", forceY<Node>((_, city) => homes[city]?.y ?? 0).strength(0.12))
    .force("links", keepOffLinks(nodes, pairs.length <= 3 * nodes.length ? pairs : []))
    .force("room", forceCollide(CELL.height / 2).iterations(3))
    .stop()
    .tick(TICKS);
  const [xs, ys] = [extent(nodes.map((n) => n.x / squeeze)), extent(nodes.map((n) => n.y))];
  return {
    width: xs.size + 2 * MARGIN.x,
    height: ys.size + 2 * MARGIN.y,
    points: nodes.map((n) => ({
      x: n.x / squeeze - xs.low + MARGIN.x,
      y: n.y - ys.low + MARGIN.y,
    })),
  };
}

export function layOut(map: MapFacts): Layout {
  const longitudes = map.places.flatMap((place) => place?.[1] ?? []);
  const meridian = 2 * longitudes.length > map.cities.length ? middleMeridian(longitudes) : null;
  const drawn = map.cities.flatMap((city) => {
    const place = own(WORLD, city);
    return place ? { x: place[0], y: place[1] } : [];
  });
  if (drawn.length === map.cities.length && drawn.length === Object.keys(WORLD).length) {
    return { ...WORLD_SIZE, points: drawn, meridian, wraps: true };
  }
  if (meridian === null) return { ...spread(map, byLinks(map)), meridian, wraps: false };
  const wraps = extent(longitudes.map((lon) => eastOf(meridian, lon))).size > 220;
  return { ...spread(map, byCoordinates(map, meridian)), meridian, wraps };
}
