// The cities, with their cubes, stations and pawns.

import { CUBE, CubeShape, lookOf, PawnShape, seatStyle } from "../art";
import { placeOf } from "../offers";
import type { Table } from "../table";
import { chanceOf, cubesIn, FULL_CITY, quarantined, type View, wouldBreakOut } from "../view";
import { describeCity, percent } from "../words";
import type { Site } from "./atlas";

const LONGEST_LABEL = 17;
const CUBES_IN_ROW = 5;

function shortened(label: string): string {
  const letters = [...label];
  return letters.length > LONGEST_LABEL
    ? `${letters.slice(0, LONGEST_LABEL - 2).join("")}…`
    : label;
}

/** Drawn beneath the links: a glow that grows with the cubes, and the quarantine. */
export function Glows({ table: { view, atlas } }: { table: Table }) {
  const guarded = quarantined(view);
  const guard = view.players.findIndex(({ role }) => role === "quarantine_specialist");
  return (
    <g>
      {[...atlas.sites.values()].map(({ name, x, y }) => (
        <g key={name} transform={`translate(${x} ${y})`}>
          {cubesIn(view, name).map(([color, count]) => (
            <circle
              key={color}
              class={`pd-glow pd-glow-${count}`}
              style={lookOf(view, color).style}
              r={17 + 9 * count}
            />
          ))}
          {guarded.includes(name) && (
            <path
              class="pd-guard"
              style={seatStyle(guard)}
              d="M0-27 23.4-13.5v27L0 27l-23.4-13.5v-27Z"
            />
          )}
        </g>
      ))}
    </g>
  );
}

function Cubes({ view, city, lift }: { view: View; city: string; lift: number }) {
  const cubes = cubesIn(view, city).flatMap(([color, count]) =>
    Array.from({ length: count }, (_, nth) => ({ color, key: `${color} ${nth}` })),
  );
  return (
    <>
      {cubes.map(({ color, key }, i) => {
        const row = Math.floor(i / CUBES_IN_ROW);
        const inRow = Math.min(CUBES_IN_ROW, cubes.length - row * CUBES_IN_ROW);
        const x = ((i % CUBES_IN_ROW) - (inRow - 1) / 2) * (CUBE + 1);
        const y = -lift - row * (CUBE + 1);
        return (
          <g key={key} class="pd-slide" style={{ transform: `translate(${x}px, ${y}px)` }}>
            <CubeShape look={lookOf(view, color)} />
          </g>
        );
      })}
    </>
  );
}

function Chance({ view, city }: { view: View; city: string }) {
  const chance = chanceOf(view, city);
  const danger = wouldBreakOut(view, city);
  const half = danger ? 25 : 21;
  return (
    <g
      class={danger ? "pd-chance pd-danger" : "pd-chance"}
      style={{ "--heat": `${100 * Math.sqrt(chance)}%` }}
    >
      <rect x={-half} y="-10.5" width={2 * half} height="21" rx="10.5" />
      <text y="4.8">{`${percent(chance)}${danger ? " !" : ""}`}</text>
    </g>
  );
}

/** The overlay leaves smaller chances out, or it would cover the map with them. */
const SMALLEST_CHANCE = 0.01;

interface CityProps {
  table: Table;
  site: Site;
  chances: boolean;
  /** It is the map's one stop for the Tab key. */
  current: boolean;
  onChoose(site: Site, ask: boolean, byKey?: boolean): void;
  onFocus(site: Site): void;
}

export function City({ table, site, chances, current, onChoose, onFocus }: CityProps) {
  const { view, topic, advised } = table;
  const { name, color } = site;
  const offers = table.offers.filter(({ city }) => city === name);
  const instant = offers.find((offer) => offer.instant);
  const flight = offers.some(({ verb }) => verb === "direct");
  const suggested = advised !== null && placeOf(view, advised).city === name;
  const station = view.stations.includes(name);
  const visited = view.players.some(({ city }) => city === name);
  const look = lookOf(view, color);
  const full = cubesIn(view, name).some(([, count]) => count === FULL_CITY);
  const shown = chances && chanceOf(view, name) >= SMALLEST_CHANCE;
  const label = [
    describeCity(view, name, color),
    chances && `${percent(chanceOf(view, name))} chance of infection`,
    instant?.label,
    suggested && "Advised",
  ];
  return (
    // biome-ignore lint/a11y/useSemanticElements: SVG has no button element.
    <g
      class={`pd-city${full ? " pd-full" : ""}`}
      style={look.style}
      transform={`translate(${site.x} ${site.y})`}
      role="button"
      tabindex={current ? 0 : -1}
      aria-label={label.filter(Boolean).join(". ")}
      data-city={name}
      data-move={instant?.moves[0]}
      data-place={name}
      data-place-name={site.label}
      onClick={(event) => onChoose(site, event.shiftKey, event.detail === 0)}
      onContextMenu={(event) => {
        event.preventDefault();
        onChoose(site, true);
      }}
      onKeyDown={(event) => {
        if (event.key !== "Enter" && event.key !== " ") return;
        event.preventDefault();
        // As a click, so that the table can take it for pointing.
        const { shiftKey, altKey } = event;
        event.currentTarget.dispatchEvent(
          new MouseEvent("click", { bubbles: true, cancelable: true, shiftKey, altKey }),
        );
      }}
      onFocusIn={() => onFocus(site)}
    >
      <circle
        class={topic?.kind === "city" && topic.city === name ? "pd-target pd-open" : "pd-target"}
        r="29"
      />
      {(instant || flight) && (
        <circle class={instant ? "pd-reach" : "pd-reach pd-by-card"} r={station ? 21 : 16} />
      )}
      {suggested && <circle class="pd-advised-ring" r="32" />}
      {station && <path class="pd-station" d="M-14 12V-7L0-19 14-7v19Z" />}
      {shown ? (
        <Chance view={view} city={name} />
      ) : (
        <g class="pd-disc">
          <circle r="9.5" />
          <path d={look.shape} transform="scale(.9)" />
        </g>
      )}
      <Cubes view={view} city={name} lift={station || visited ? 28 : 21} />
      <text class="pd-name" y="27">
        {shortened(site.label)}
      </text>
    </g>
  );
}

/** Pawns stand on either side of their city, and glide to the next. */
export function Pawns({ table: { view, atlas }, chances }: { table: Table; chances: boolean }) {
  const active = view.ending ? null : (view.mover ?? view.current);
  return (
    <g class="pd-pawns">
      {view.players.map(({ role, city }, seat) => {
        const site = atlas.sites.get(city);
        if (!site) return null;
        const rank = view.players.slice(0, seat).filter((other) => other.city === city).length;
        const wide = chances && chanceOf(view, city) >= SMALLEST_CHANCE;
        const first = wide ? 33 : view.stations.includes(city) ? 25 : 21;
        const x = site.x + (rank % 2 ? -1 : 1) * (first + 16 * Math.floor(rank / 2));
        return (
          <g key={role} class="pd-slide" style={{ transform: `translate(${x}px, ${site.y}px)` }}>
            {seat === active && <circle class="pd-active" cy="-8.5" r="13" />}
            <PawnShape seat={seat} job={role} />
          </g>
        );
      })}
    </g>
  );
}
