// All of a map that never changes during a game, ready to be drawn.

import type { MapFacts } from "../view";
import { type Land, landFor } from "./land";
import { type Layout, layOut, type Point } from "./layout";

export interface Site extends Point {
  name: string;
  label: string;
  color: string;
}

export interface Atlas extends Pick<Layout, "width" | "height" | "wraps"> {
  sites: Map<string, Site>;
  links: [Site, Site][];
  land: Land | null;
}

export function atlasOf(map: MapFacts): Atlas {
  const layout = layOut(map);
  const sites = layout.points.map((point, city) => ({
    ...point,
    name: map.cities[city] ?? "",
    label: map.labels[city] ?? "",
    color: map.colors[city] ?? "",
  }));
  const links = sites.flatMap((site, from) =>
    sites
      .filter((_, to) => to > from && map.links[from]?.includes(to))
      .map((other): [Site, Site] => [site, other]),
  );
  const { width, height, wraps } = layout;
  const byName = new Map(sites.map((site) => [site.name, site]));
  return { width, height, wraps, sites: byName, links, land: landFor(map, layout) };
}

/** Where `to` lies as seen from `from`: beyond the edge, if the short way is round the back. */
export function seenFrom(atlas: Atlas, from: Point, to: Point): Point {
  const across = to.x - from.x;
  if (!atlas.wraps || Math.abs(across) < 0.6 * atlas.width) return to;
  return { x: to.x - Math.sign(across) * atlas.width, y: to.y };
}

/** The city that an arrow key leads to. */
export function towards(atlas: Atlas, from: Point, direction: Point): Site | undefined {
  const cost = (site: Point) => {
    const ahead = (site.x - from.x) * direction.x + (site.y - from.y) * direction.y;
    const aside = (site.x - from.x) * direction.y - (site.y - from.y) * direction.x;
    return ahead > 0 ? ahead + 2 * Math.abs(aside) : Infinity;
  };
  return [...atlas.sites.values()]
    .filter((site) => cost(site) < Infinity)
    .sort((a, b) => cost(a) - cost(b))[0];
}
