// The map in its frame, with its tools and the sheet that opens over it.

import { useEffect, useMemo, useState } from "preact/hooks";
import { Icon, lookOf } from "../art";
import { placeOf } from "../offers";
import { Sheet } from "../panels/sheet";
import type { Table } from "../table";
import { moverCity, own } from "../view";
import { type Site, towards } from "./atlas";
import { useCamera } from "./camera";
import { City, Glows, Pawns } from "./cities";
import type { Point } from "./layout";
import { OVERVIEW_SCALE, Overview } from "./overview";
import { PlanLines } from "./plan_lines";
import { AdvisedWay, Chain, Routes } from "./routes";

const ARROWS: Record<string, Point> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const ZOOM_STEP = 1.5;
/** As in the style sheets. */
const NARROW = 560;

function Backdrop({ table: { atlas, view } }: { table: Table }) {
  if (atlas.land) {
    return (
      <g>
        <path class="pd-grid" d={atlas.land.grid} />
        <path class="pd-shallows" d={atlas.land.coasts} />
        <path class="pd-land" d={atlas.land.coasts} />
      </g>
    );
  }
  // With no coast to draw, each colour's cities and the links among them make an island.
  const islands = Object.keys(view.supply).map((color) => {
    const dots = [...atlas.sites.values()].filter((site) => site.color === color);
    const links = atlas.links.filter(
      ([a, b]) => a.color === color && b.color === color && Math.abs(a.x - b.x) < atlas.width / 2,
    );
    const strokes = [...links, ...dots.map((dot) => [dot, dot] as const)];
    return { color, path: strokes.map(([a, b]) => `M${a.x} ${a.y}L${b.x} ${b.y}`).join("") };
  });
  return (
    <g>
      {islands.map(({ color, path }) => (
        <path key={color} class="pd-island" style={lookOf(view, color).style} d={path} />
      ))}
    </g>
  );
}

export function WorldMap({ table, onSkip }: { table: Table; onSkip(): void }) {
  const { atlas, view, beat, topic, advised, props } = table;
  const [focused, setFocused] = useState<string | null>(null);
  const here = moverCity(view);
  const camera = useCamera(atlas, atlas.sites.get(here) ?? { x: 0, y: 0 });
  const chances = props.preferences.values.chances === "on";

  const follow = (city: string | null | undefined) => {
    const site = atlas.sites.get(city ?? "");
    if (site) camera.reveal(site);
  };
  const opened = topic?.kind === "city" ? topic.city : undefined;
  const suggested = advised === null ? undefined : placeOf(view, advised).city;
  const pointed = props.pointers.at(-1)?.place;
  useEffect(() => follow(beat ? beat.city : here), [beat, here]);
  useEffect(() => {
    // On a phone the sheet takes half of the frame, so the city goes to the other half.
    const site = atlas.sites.get(opened ?? "");
    const shift = camera.size.width < NARROW ? (0.3 * camera.size.height) / camera.scale : 0;
    if (site) camera.reveal({ x: site.x, y: site.y + shift }, shift > 0);
  }, [opened]);
  useEffect(() => follow(suggested), [suggested]);
  useEffect(() => follow(pointed), [pointed]);

  const small = camera.scale < OVERVIEW_SCALE;

  function choose(site: Site, ask: boolean, byKey = false) {
    const { name } = site;
    // A finger cannot tell such small cities apart, so it must not make a move.
    if (small && !byKey) return camera.closeIn(site);
    if (beat) return onSkip();
    const instant = table.offers.find((offer) => offer.city === name && offer.instant);
    if (instant && !ask) table.take(instant);
    else table.open(opened === name ? null : { kind: "city", city: name });
  }

  function onKeyDown(event: KeyboardEvent) {
    const direction = own(ARROWS, event.key);
    const from = atlas.sites.get(focused ?? here);
    if (!direction || !from || event.altKey) return;
    event.preventDefault();
    event.stopPropagation();
    const name = towards(atlas, from, direction)?.name;
    const cities = camera.frame.current?.querySelectorAll<SVGElement>("[data-city]") ?? [];
    [...cities].find((city) => city.dataset.city === name)?.focus({ preventScroll: true });
    follow(name);
  }

  const struck = beat && atlas.sites.get(beat.city ?? "");
  // A pan changes only the camera, and then the same scene is spared a redraw.
  const scene = useMemo(
    () => (
      <>
        <Backdrop table={table} />
        <Glows table={table} />
        <Routes table={table} />
        {struck && (
          <circle
            key={beat.title}
            class={`pd-ripple pd-${beat.kind}`}
            cx={struck.x}
            cy={struck.y}
            r="34"
          />
        )}
        {[...atlas.sites.values()].map((site) => (
          <City
            key={site.name}
            table={table}
            site={site}
            chances={chances && !beat}
            current={site.name === (focused ?? here)}
            onChoose={choose}
            onFocus={({ name }) => setFocused(name)}
          />
        ))}
        {props.plan || props.sketch ? <PlanLines table={table} /> : <AdvisedWay table={table} />}
        <Pawns table={table} chances={chances && !beat} />
        {beat && <Chain table={table} chain={beat.chain} />}
      </>
    ),
    [table, focused, small],
  );

  const origin = camera.toFrame({ x: 0, y: 0 });
  const anchor = atlas.sites.get(opened ?? "");
  return (
    <div
      class="pd-map"
      ref={camera.frame}
      style={{ "--shape": Math.max(atlas.width / atlas.height, 1.6) }}
    >
      {/* biome-ignore lint/a11y/useSemanticElements: a drawing cannot be a fieldset. */}
      <svg
        class={`${camera.whole ? "pd-whole" : ""}${small ? " pd-small" : ""}`}
        role="group"
        aria-label="Map. Arrow keys go from city to city, and Enter chooses one."
        onKeyDown={onKeyDown}
        tabindex={-1}
        onFocusOut={(event) => {
          if (!event.currentTarget.contains(event.relatedTarget as Node | null)) setFocused(null);
        }}
        onClick={({ target }) => {
          if (!(target as Element).closest("[data-city]")) table.open(null);
        }}
        {...camera.handlers}
      >
        <g
          class={camera.glides ? "pd-slide" : undefined}
          style={{ transform: `translate(${origin.x}px, ${origin.y}px) scale(${camera.scale})` }}
        >
          {scene}
          {small && <Overview table={table} scale={camera.scale} />}
        </g>
      </svg>
      {small && <p class="pd-overview-key">Numbers count cubes. Tap a city to zoom in.</p>}
      <div class="pd-tools" data-repeats>
        <button
          type="button"
          class="button small"
          aria-pressed={chances}
          disabled={small}
          onClick={() => props.preferences.set("chances", chances ? "" : "on")}
        >
          Infection chances
        </button>
        <button
          type="button"
          class="button small"
          aria-label="Zoom in"
          onClick={() => camera.zoom(ZOOM_STEP)}
        >
          <Icon name="plus" />
        </button>
        {!camera.whole && (
          <>
            <button
              type="button"
              class="button small"
              aria-label="Zoom out"
              onClick={() => camera.zoom(1 / ZOOM_STEP)}
            >
              <Icon name="minus" />
            </button>
            <button
              type="button"
              class="button small"
              aria-label="Whole map"
              onClick={() => camera.zoom(0)}
            >
              <Icon name="whole" />
            </button>
          </>
        )}
        {chances && !beat && !small && (
          <p class="pd-legend">
            {view.quiet_night && view.infections_left === 0 ? (
              "None: the night will be quiet"
            ) : (
              <>
                In the next step; <b>!</b> marks an outbreak
              </>
            )}
          </p>
        )}
      </div>
      {topic && (
        <Sheet
          key={JSON.stringify(topic)}
          table={table}
          topic={topic}
          anchor={anchor && { ...camera.toFrame(anchor), ...camera.size }}
        />
      )}
    </div>
  );
}
