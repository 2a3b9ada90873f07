// Cards and buttons for offers, as the prompt, the sheets and the hands show them.

import { Cube, Icon, type IconName, lookOf } from "../art";
import { isAdvised, type Offer } from "../offers";
import type { Table } from "../table";
import { colorOf, own, sortedCards, type View } from "../view";
import { cardLabel } from "../words";

interface CardProps {
  view: View;
  card: string;
  /** Further classes. */
  marks?: string;
  /** In place of the card's name and colour, for a screen reader. */
  label?: string;
  move?: string | undefined;
  place?: string;
  onClick?(): void;
}

export function Card({ view, card, marks = "", label, move, place, onClick }: CardProps) {
  const color = colorOf(view, card);
  const look = color === undefined ? undefined : lookOf(view, color);
  const name = cardLabel(view, card);
  const epidemic = !look && card === "epidemic";
  const shared = {
    class: `pd-card ${look ? "" : epidemic ? "pd-epidemic" : "pd-event"} ${marks}`,
    style: look?.style,
  };
  const face = (
    <>
      <span class="pd-suit">
        {look ? (
          <svg viewBox="-6 -6 12 12" aria-hidden="true">
            <path d={look.shape} />
          </svg>
        ) : (
          <Icon name={epidemic ? "burst" : "event"} />
        )}
      </span>
      <span>{name}</span>
    </>
  );
  if (!onClick) return <span {...shared}>{face}</span>;
  return (
    <button
      type="button"
      {...shared}
      aria-label={label ?? `${name}, ${color ?? "event"}`}
      data-move={move}
      data-place={place}
      onClick={onClick}
    >
      {face}
    </button>
  );
}

export function Cards({ view, cards }: { view: View; cards: readonly string[] }) {
  if (cards.length === 0) return <p class="muted">None.</p>;
  return (
    <ul class="pd-cards">
      {sortedCards(view, cards).map((card) => (
        <li key={card}>
          <Card view={view} card={card} />
        </li>
      ))}
    </ul>
  );
}

export const ICON_FOR: Record<string, IconName> = {
  travel: "travel",
  expert: "travel",
  build: "station",
  cure: "cure",
  share: "share",
  give: "share",
  take: "share",
  dispatch: "pawn",
  play: "event",
  airlift: "event",
  store: "event",
  cities: "list",
};

function OfferIcon({ view, offer }: { view: View; offer: Offer }) {
  const treated = offer.verb === "treat" && offer.moves[0]?.split(" ")[1];
  if (treated) return <Cube look={lookOf(view, treated)} />;
  const name = own(ICON_FOR, offer.verb);
  if (name) return <Icon name={name} />;
  return null;
}

export function OfferButton({ table, offer }: { table: Table; offer: Offer }) {
  const advised = isAdvised(offer, table.advised);
  const primary = offer.verb === "cure" || offer.label === "Continue";
  return (
    <button
      type="button"
      class={`button small${advised ? " pd-advised" : primary ? " primary" : ""}`}
      data-move={offer.moves.join(", ")}
      onClick={() => table.take(offer)}
    >
      {advised ? <Icon name="advice" /> : <OfferIcon view={table.view} offer={offer} />}
      <span>{offer.label}</span>
      {offer.cost && <small>{offer.cost}</small>}
      {advised && <span class="visually-hidden">(advised)</span>}
    </button>
  );
}
