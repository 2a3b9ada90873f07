// One seat: its name, its last move and its cards.

import { Fragment } from "preact";
import { useState } from "preact/hooks";
import { capitalised } from "../../src/ui/words";
import { WorthBadge } from "./art";
import { CardChip, ClueChip, Face } from "./card";
import { certainWorth, knowledgeOf } from "./knowledge";
import { MeaningLine, markOf } from "./meanings";
import { emptyHints, Panel } from "./panel";
import { noteKey, type Table } from "./table";
import { clueOf, type HandCard, isTouched, ownSeat, touches } from "./view";
import { describeCard, ordinal, owner, seatName, whom } from "./words";

/** Left and right go along a hand, up and down from hand to hand. */
function moveFocus(event: KeyboardEvent, slot: number) {
  const along = { ArrowLeft: -1, ArrowRight: 1 }[event.key] ?? 0;
  const across = { ArrowUp: -1, ArrowDown: 1 }[event.key] ?? 0;
  const hand = (event.target as HTMLElement).closest(".hb-hand");
  if (!hand?.parentElement || along + across === 0) return;
  event.preventDefault();
  const hands = [...hand.parentElement.children];
  const next = hands.at((hands.indexOf(hand) + across) % hands.length);
  const cards = [...(next?.querySelectorAll<HTMLElement>(".hb-card") ?? [])];
  cards.at((slot + along) % cards.length)?.focus();
}

interface SlotProps {
  table: Table;
  seat: number;
  slot: number;
  card: HandCard;
}

function Slot({ table, seat, slot, card }: SlotProps) {
  const { view, help, advice, selection } = table;
  const known = knowledgeOf(card, view, help);
  const worth = help === "full" && !table.over ? certainWorth(card, view) : [];
  const note = table.notes.values[noteKey(card.order)];
  const selected = selection?.order === card.order;

  const preview = selection?.seat === seat ? table.preview : null;
  const previewed = preview !== null && card.card !== null && touches(preview, card.card);
  const advised =
    advice?.kind === "hint"
      ? advice.target === seat && card.card !== null && touches(advice.clue, card.card)
      : advice?.kind !== "deck" && advice?.seat === seat && advice.slot === slot;
  const hints = table.history.newHints(seat).filter(({ orders }) => orders.includes(card.order));
  const mark = markOf(table, seat, card);
  const kept = help !== "none" && isTouched(card);

  const place = `${owner(seat, table)} ${ordinal(slot)} card`;
  const label = [
    `${place}: ${describeCard(card.card, known, worth)}`,
    kept && "touched by a hint",
    ...hints.map((hint) => `just hinted ${clueOf(hint)}`),
    mark && `told: ${mark.text}`,
    advised && `advised: ${advice?.kind}`,
    note && `note: ${note}`,
  ];
  const classes = [
    "hb-card hb-opener",
    kept && "hb-kept",
    advised && "hb-advised",
    preview !== null && (previewed ? "hb-previewed" : "hb-missed"),
    card.card !== null && card.card === table.sought && "hb-sought",
  ];
  return (
    <div class="hb-slot" data-order={card.order}>
      <button
        type="button"
        class={classes.filter(Boolean).join(" ")}
        aria-expanded={selected}
        data-place={`card-${card.order}`}
        data-place-name={place}
        onClick={() => table.select(selected ? null : { seat, order: card.order })}
        onKeyDown={(event) => moveFocus(event, slot)}
      >
        <span class="visually-hidden">{label.filter(Boolean).join(", ")}</span>
        <Face card={card.card} known={known} suits={view.stacks.map(({ suit }) => suit)} />
        <span class="hb-badges">
          {worth.map((one) => (
            <WorthBadge key={one} worth={one} />
          ))}
        </span>
        <span class="hb-tags" aria-hidden="true">
          {previewed ? (
            <ClueChip clue={preview} />
          ) : advised && advice ? (
            <span class="hb-advice">
              {advice.kind === "hint" ? <ClueChip clue={advice.clue} /> : capitalised(advice.kind)}
            </span>
          ) : (
            hints.slice(-2).map((hint) => <ClueChip key={hint.turn} clue={clueOf(hint)} />)
          )}
        </span>
        {mark && (
          <span class={`hb-mark hb-says-${mark.says}`} aria-hidden="true">
            {mark.word}
          </span>
        )}
        {note && (
          <span class="hb-note" aria-hidden="true">
            {note}
          </span>
        )}
      </button>
    </div>
  );
}

function LastMove({ table, seat }: { table: Table; seat: number }) {
  const move = table.history.lastMoveBy(seat);
  if (!move) return null;
  if (move.kind !== "hint") {
    return (
      <span class={`hb-did hb-did-${move.kind}`}>
        {move.kind}ed <CardChip card={move.card} />
      </span>
    );
  }
  return (
    <span class="hb-did">
      hinted <ClueChip clue={clueOf(move)} />
      <span>
        to <span style={{ color: `var(--seat-${move.target})` }}>{whom(move.target, table)}</span>
      </span>
    </span>
  );
}

/** A card as its holder sees it. */
const turnedAway = (card: HandCard): HandCard => ({ ...card, card: null });

export function Hand({ table, seat }: { table: Table; seat: number }) {
  const { selection, advice } = table;
  const [theirView, setTheirView] = useState(false);
  const cards = table.view.hands[seat] ?? [];
  const own = seat === ownSeat(table);
  const name = seatName(seat, table);
  const toAct = table.toAct.includes(seat);
  const visible = cards.some(({ card }) => card !== null);
  const emptyOpen = selection?.seat === seat && selection.order === undefined;
  const empties = emptyHints(table, seat);
  const emptyAdvised = advice?.kind === "hint" && empties.some(({ advised }) => advised);
  return (
    <section
      class={`hb-hand${own ? " hb-own" : ""}${toAct ? " hb-to-act" : ""}`}
      aria-label={`${owner(seat, table)} hand`}
    >
      <div class="hb-holder">
        <b style={{ color: `var(--seat-${seat})` }}>{own ? "You" : name}</b>
        {toAct ? <span class="hb-turn">to move</span> : <LastMove table={table} seat={seat} />}
        {empties.length > 0 && (
          <button
            type="button"
            class={`button small quiet hb-opener${emptyAdvised ? " hb-advised" : ""}`}
            aria-expanded={emptyOpen}
            onClick={() => table.select(emptyOpen ? null : { seat })}
          >
            Empty hint
          </button>
        )}
        {emptyOpen && empties.length > 0 && <Panel table={table} seat={seat} />}
        {visible && (
          <button
            type="button"
            class="button small quiet hb-eye"
            title="Show this hand as its holder sees it"
            aria-label={`Show this hand as ${name} sees it`}
            aria-pressed={theirView}
            onClick={() => setTheirView(!theirView)}
          >
            <svg viewBox="-10 -10 20 20" aria-hidden="true">
              <path d="M-9 0Q0-11 9 0 0 11-9 0Z" />
              <circle r="2" />
            </svg>
          </button>
        )}
      </div>
      <div class="hb-cards">
        {cards.map((card, slot) => (
          <Fragment key={card.order}>
            <Slot
              table={table}
              seat={seat}
              slot={slot}
              card={theirView && table.preview === null ? turnedAway(card) : card}
            />
            {selection?.order === card.order && <Panel table={table} seat={seat} slot={slot} />}
          </Fragment>
        ))}
        {cards.length === 0 && <p class="muted">No cards left</p>}
      </div>
      {own && <MeaningLine table={table} seat={seat} />}
      {own && !table.over && (
        <p class="hb-ages">
          <span aria-hidden="true">oldest</span>
          <span class="hb-prompt">{table.offers.length > 0 && prompt(table)}</span>
          <span aria-hidden="true">newest</span>
        </p>
      )}
    </section>
  );
}

function prompt({ offers }: Table): string {
  const may = (kind: string) => offers.some(({ move }) => move.kind === kind);
  if (!may("hint")) return "Pick one of your cards";
  return may("play") ? "Pick anyone's card" : "Pick a partner's card";
}
