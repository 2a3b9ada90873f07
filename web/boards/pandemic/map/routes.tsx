// The links between cities, and the outbreaks that run along them.

import { lookOf } from "../art";
import type { Outbreak } from "../beats";
import type { Table } from "../table";
import { moverCity, neighborsOf } from "../view";
import { type Atlas, type Site, seenFrom } from "./atlas";
import type { Point } from "./layout";

/** Where the way from `from` to `to` ends on the page: at the city, or at the map's edge. */
export function wayOut(atlas: Atlas, from: Site, to: Site): Point & { edge: boolean } {
  const seen = seenFrom(atlas, from, to);
  if (seen === to) return { x: to.x, y: to.y, edge: false };
  const x = seen.x < from.x ? 0 : atlas.width;
  return { x, y: from.y + ((seen.y - from.y) * (x - from.x)) / (seen.x - from.x), edge: true };
}

export function Routes({ table: { atlas, view, offers } }: { table: Table }) {
  const here = offers.some(({ verb }) => verb === "drive") ? moverCity(view) : null;
  return (
    <g class="pd-routes">
      {atlas.links.map(([a, b]) => {
        const kind = a.name === here || b.name === here ? "pd-open-road" : undefined;
        const key = `${a.name} ${b.name}`;
        if (!wayOut(atlas, a, b).edge) {
          return <path key={key} class={kind} d={`M${a.x} ${a.y}L${b.x} ${b.y}`} />;
        }
        return [[a, b] as const, [b, a] as const].map(([from, to]) => {
          const { x, y } = wayOut(atlas, from, to);
          const words = to.label.split(" ");
          const top = y > from.y + 20 ? y + 14 : y + 5 - 11 * words.length;
          return (
            <g key={`${from.name} ${to.name}`} class="pd-crossing">
              <path class={kind} d={`M${from.x} ${from.y}L${x} ${y}`} />
              {words.map((word, line) => (
                <text
                  key={line}
                  x={x ? x - 4 : 4}
                  y={top + 11 * line}
                  text-anchor={x ? "end" : "start"}
                >
                  {word}
                </text>
              ))}
            </g>
          );
        });
      })}
    </g>
  );
}

export function Arrow({ from, to, short }: { from: Point; to: Point; short: number }) {
  const length = Math.hypot(to.x - from.x, to.y - from.y) - short;
  const angle = (Math.atan2(to.y - from.y, to.x - from.x) * 180) / Math.PI;
  return (
    <g transform={`translate(${from.x} ${from.y}) rotate(${angle})`}>
      <path class="pd-arrow" d={`M14-2H${length - 12}v-5L${length} 0l-12 7v-5H14Z`} />
    </g>
  );
}

/** From the pawn to where the advised move would take it. */
export function AdvisedWay({ table: { atlas, view, advised } }: { table: Table }) {
  const travels = /^(drive|direct|charter|shuttle|join|to) (.+)/.exec(advised ?? "");
  const [from, to] = [moverCity(view), travels?.[2] ?? ""].map((city) => atlas.sites.get(city));
  if (!from || !to || view.choice === "station_site") return null;
  const end = neighborsOf(view, from.name).includes(to.name) ? wayOut(atlas, from, to) : to;
  return (
    <g class="pd-way">
      <Arrow from={from} to={end} short={16} />
    </g>
  );
}

/** Each outbreak of a chain has its number, and arrows to where it spread. */
export function Chain({ table: { atlas, view }, chain }: { table: Table; chain: Outbreak[] }) {
  return (
    <g class="pd-chain">
      {chain.map(({ city, color, into }, index) => {
        const site = atlas.sites.get(city);
        if (!site) return null;
        const latest = index === chain.length - 1;
        return (
          <g key={city} class={latest ? undefined : "pd-earlier"} style={lookOf(view, color).style}>
            {into.map((name) => {
              const other = atlas.sites.get(name);
              const end = other && wayOut(atlas, site, other);
              return end && <Arrow key={name} from={site} to={end} short={end.edge ? 2 : 13} />;
            })}
            <g class="pd-burst" transform={`translate(${site.x} ${site.y})`}>
              <path d="M0-17l4 7.3 8-2.3-2.3 8L17 0l-7.3 4 2.3 8-8-2.3L0 17l-4-7.3-8 2.3 2.3-8L-17 0l7.3-4-2.3-8 8 2.3Z" />
              <text y="4.6">{index + 1}</text>
            </g>
          </g>
        );
      })}
    </g>
  );
}
