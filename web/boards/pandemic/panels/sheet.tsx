// The sheet that opens over the map: a city, an event, a list of moves, or a deck.

import type { ComponentChildren, CSSProperties } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { counted, listed } from "../../../src/ui/words";
import { Cube, Icon, lookOf } from "../art";
import { pauseOf } from "../autopilot";
import { Cards, OfferButton } from "../map/controls";
import type { Point } from "../map/layout";
import { MENUS, type Offer, offersAt } from "../offers";
import type { Table, Topic } from "../table";
import {
  chanceOf,
  colorOf,
  cubesIn,
  neighborsOf,
  own,
  quarantined,
  type View,
  wouldBreakOut,
} from "../view";
import { PAUSES } from "../windows";
import { cardLabel, EVENT_POWERS, percent, roleLabel } from "../words";

function Offers({ table, offers }: { table: Table; offers: Offer[] }) {
  if (offers.length === 0) return null;
  return (
    <div class="pd-offers">
      {offers.map((offer) => (
        <OfferButton key={offer.moves.join()} table={table} offer={offer} />
      ))}
    </div>
  );
}

function whereabouts(view: View, card: string): string {
  const holder = view.players.findIndex(({ hand }) => hand.includes(card));
  if (holder >= 0) return `With the ${roleLabel(view, holder)}`;
  return view.undrawn.includes(card) ? "In the deck" : "Discarded";
}

function infectionCard(view: View, city: string): string {
  if (view.infection_discards.includes(city)) return "In the discards";
  const pile = view.infection_piles.findIndex((cards) => cards.includes(city));
  if (pile < 0) return "Out of the game";
  const above = view.infection_piles.slice(0, pile).flat().length;
  const size = view.infection_piles[pile]?.length ?? 0;
  if (size === 1) return `Number ${above + 1} from the top`;
  return above === 0 ? `Among the top ${size}` : `Among cards ${above + 1} to ${above + size}`;
}

function CitySheet({ table, city }: { table: Table; city: string }) {
  const { view } = table;
  const cubes = cubesIn(view, city);
  const outcome = quarantined(view).includes(city)
    ? ", but it is quarantined"
    : wouldBreakOut(view, city)
      ? ", and it would break out"
      : "";
  const chance = chanceOf(view, city);
  return (
    <>
      <Offers table={table} offers={offersAt(view, table.offers, city)} />
      <dl class="pd-facts">
        <dt>Cubes</dt>
        <dd>
          {cubes.length === 0 && "None"}
          {cubes.map(([color, count]) => (
            <span key={color} class="pd-count">
              <Cube look={lookOf(view, color)} /> {count} {color}
            </span>
          ))}
        </dd>
        <dt>Drawn next</dt>
        <dd>{percent(chance) + (chance > 0 ? outcome : "")}</dd>
        <dt>Infection card</dt>
        <dd>{infectionCard(view, city)}</dd>
        <dt>Player card</dt>
        <dd>{whereabouts(view, city)}</dd>
        <dt>Links</dt>
        <dd>{listed(neighborsOf(view, city).map((other) => cardLabel(view, other)))}</dd>
      </dl>
    </>
  );
}

function EventSheet({ table, event, seat }: { table: Table; event: string; seat: number }) {
  const { props, pilot } = table;
  const offers = table.offers.filter(({ card, verb }) => card === event && verb !== "store");
  const mine = props.seats.includes(seat) && !props.over;
  const waiting = pilot.wanted === seat;
  return (
    <>
      <p>{own(EVENT_POWERS, event)} It costs no action.</p>
      <Offers table={table} offers={offers} />
      {mine && props.toAct[0] !== seat && (
        <button
          type="button"
          class="button small"
          aria-pressed={waiting}
          onClick={() => pilot.want(waiting ? null : seat)}
        >
          <Icon name="event" />
          {waiting ? "Waiting for the next chance…" : "Interrupt to play it"}
        </button>
      )}
      {mine && (
        <label class="pd-setting">
          Pause for my events
          <select
            value={pauseOf(props)}
            onChange={({ currentTarget }) => props.preferences.set("pause", currentTarget.value)}
          >
            {Object.entries(PAUSES).map(([value, label]) => (
              <option key={value} value={value}>
                {label}
              </option>
            ))}
          </select>
        </label>
      )}
    </>
  );
}

function Pile({ view, title, cards }: { view: View; title: string; cards: string[] }) {
  return (
    <div>
      <p class="pd-caption">{title}</p>
      <Cards view={view} cards={cards} />
    </div>
  );
}

function InfectionCards({ view }: { view: View }) {
  const piles = view.infection_piles;
  const present = [...piles.flat(), ...view.infection_discards];
  const removed = view.map.cities.filter((city) => !present.includes(city));
  return (
    <>
      <Pile
        view={view}
        title="Discards, which an epidemic puts back on top"
        cards={view.infection_discards}
      />
      {piles.map((cards, index) => (
        <Pile key={cards[0]} view={view} title={pileTitle(piles, index)} cards={cards} />
      ))}
      {removed.length > 0 && <Pile view={view} title="Out of the game" cards={removed} />}
    </>
  );
}

function pileTitle(piles: string[][], index: number): string {
  const size = piles[index]?.length ?? 0;
  const order = size > 1 ? `: ${size} cards in unknown order` : "";
  if (piles.length === 1) return `The deck${order}`;
  return (
    (index === 0 ? "On top of the deck" : index === piles.length - 1 ? "At the bottom" : "Then") +
    order
  );
}

function PlayerCards({ view }: { view: View }) {
  const { safe, cards } = view.epidemic_window;
  const left = Object.keys(view.supply).map((color) => ({
    color,
    count: view.undrawn.filter((card) => colorOf(view, card) === color).length,
  }));
  return (
    <>
      <p>
        {cards === 0
          ? "No epidemic is left in the deck."
          : `The next epidemic is among cards ${safe + 1} to ${safe + cards} from the top.`}
      </p>
      <div>
        <p class="pd-caption">Still in the deck</p>
        {left.map(({ color, count }) => (
          <span key={color} class="pd-count">
            <Cube look={lookOf(view, color)} /> {count} {color}
          </span>
        ))}
        <span class="pd-count">
          <Icon name="event" />
          {counted(view.undrawn.filter((card) => !colorOf(view, card)).length, "event")}
        </span>
      </div>
      <Pile view={view} title="Discards" cards={view.player_discards} />
    </>
  );
}

function contents(table: Table, topic: Topic): [title: string, body: ComponentChildren] {
  const { view } = table;
  switch (topic.kind) {
    case "city":
      return [cardLabel(view, topic.city), <CitySheet key="" table={table} city={topic.city} />];
    case "event":
      return [cardLabel(view, topic.event), <EventSheet key="" table={table} {...topic} />];
    case "menu": {
      const offers = table.offers.filter(({ home }) => home === topic.menu);
      // Charter flights are so many that they would bury the rest.
      offers.sort((a, b) => Number(a.verb === "charter") - Number(b.verb === "charter"));
      return [MENUS[topic.menu], <Offers key="" table={table} offers={offers} />];
    }
    case "infection cards":
      return ["Infection cards", <InfectionCards key="" view={view} />];
    case "player cards":
      return ["Player cards", <PlayerCards key="" view={view} />];
  }
}

/** A point in the map's frame, and the frame's size. */
type Anchor = Point & { width: number; height: number };

/** Beside the anchor, on the side with more room. */
function beside({ x, y, width, height }: Anchor): CSSProperties {
  const gap = 40;
  const share = Math.min(Math.max(y / height, 0), 1);
  return {
    "--left": x < width / 2 ? `${Math.max(x, 0) + gap}px` : "auto",
    "--right": x < width / 2 ? "auto" : `${Math.max(width - x, 0) + gap}px`,
    "--share": share,
    "--far-side": share > 0.5 ? 0 : 1,
  };
}

interface SheetProps {
  table: Table;
  topic: Topic;
  anchor: Anchor | undefined;
}

export function Sheet({ table, topic, anchor }: SheetProps) {
  const element = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const [sheet, opener] = [element.current, document.activeElement];
    sheet?.focus({ preventScroll: true });
    // The focus alone would leave it under a status bar that sticks to the top.
    sheet?.scrollIntoView({ block: "nearest" });
    return () => {
      const returns = opener instanceof HTMLElement || opener instanceof SVGElement;
      if (returns && sheet?.contains(document.activeElement)) opener.focus({ preventScroll: true });
    };
  }, []);
  const [title, body] = contents(table, topic);
  return (
    <div
      ref={element}
      class={`pd-sheet${anchor ? " pd-beside" : topic.kind.endsWith("cards") ? " pd-deck" : ""}`}
      style={anchor && beside(anchor)}
      role="dialog"
      aria-label={title}
      tabIndex={-1}
      onKeyDown={({ key }) => key === "Escape" && table.open(null)}
    >
      <div class="pd-sheet-title">
        <b>{title}</b>
        <button
          type="button"
          class="button small quiet"
          aria-label="Close"
          onClick={() => table.open(null)}
        >
          <Icon name="close" />
        </button>
      </div>
      {body}
    </div>
  );
}
