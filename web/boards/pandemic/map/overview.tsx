// The map when it is too small for its cubes and names, as the whole world is on a phone. Each city
// is a disc with its number of cubes, and the most important ones are named. Sizes are in pixels.

import { lookOf, PawnShape } from "../art";
import type { Table } from "../table";
import { cubesIn, type View } from "../view";
import type { Site } from "./atlas";

/** Below this scale, the usual names would be under 8 pixels high. */
export const OVERVIEW_SCALE = 0.57;

const RADIUS = 7.5;
const LETTER = { width: 6.4, height: 11 };

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

const overlap = (a: Box, b: Box) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;

const cubeCount = (view: View, city: string) =>
  cubesIn(view, city).reduce((sum, [, count]) => sum + count, 0);

/** Places for the names of the cities that matter, most urgent first, where they hide nothing. */
function namesFor({ view, atlas }: Table, scale: number): (Box & { site: Site })[] {
  const urgency = ({ name }: Site) =>
    cubeCount(view, name) +
    (view.players.some(({ city }) => city === name) ? 4 : 0) +
    (view.stations.includes(name) ? 1 : 0);
  const sites = [...atlas.sites.values()].sort((a, b) => urgency(b) - urgency(a));
  const taken: Box[] = sites.filter(urgency).map(({ x, y }) => {
    return { x: x * scale, y: y * scale, width: 2 * RADIUS, height: 2 * RADIUS };
  });
  return sites.filter(urgency).flatMap((site) => {
    const size = { width: [...site.label].length * LETTER.width, height: LETTER.height };
    const inside = (x: number) =>
      Math.min(Math.max(x, size.width / 2), atlas.width * scale - size.width / 2);
    const [across, down] = [RADIUS + size.width / 2 + 2, RADIUS + size.height / 2 + 0.5];
    const place = [
      [0, down],
      [0, -down],
      [across, 0],
      [-across, 0],
    ]
      .map(([dx = 0, dy = 0]) => ({
        ...size,
        x: inside(site.x * scale + dx),
        y: site.y * scale + dy,
      }))
      .find((box) => !taken.some((other) => overlap(box, other)));
    if (place) taken.push(place);
    return place ? { ...place, site } : [];
  });
}

/** It lies over the cities, which still take the clicks and the focus. */
export function Overview({ table, scale }: { table: Table; scale: number }) {
  const { view, atlas } = table;
  const at = ({ x, y }: Site) => `translate(${x * scale} ${y * scale})`;
  return (
    <g class="pd-overview" transform={`scale(${1 / scale})`}>
      {[...atlas.sites.values()].map((site) => {
        const cubes = cubeCount(view, site.name);
        return (
          <g key={site.name} style={lookOf(view, site.color).style} transform={at(site)}>
            {view.stations.includes(site.name) && (
              <path class="pd-station" d="M-9 9V-5L0-12 9-5V9Z" />
            )}
            <circle r={cubes > 0 ? RADIUS : 3.5} />
            {cubes > 0 && <text y="4">{cubes}</text>}
          </g>
        );
      })}
      {view.players.map(({ role, city }, seat) => {
        const site = atlas.sites.get(city);
        const rank = view.players.slice(0, seat).filter((other) => other.city === city).length;
        return (
          site && (
            <g key={role} transform={`${at(site)} translate(${-11 + 8 * rank} -8) scale(.7)`}>
              <PawnShape seat={seat} job={role} />
            </g>
          )
        );
      })}
      {namesFor(table, scale).map(({ site, x, y }) => (
        <text key={site.name} class="pd-name" x={x} y={y + 3.5}>
          {site.label}
        </text>
      ))}
    </g>
  );
}
