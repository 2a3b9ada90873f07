// What opens under a card: the moves that it offers, what is known of it, and a note.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { capitalised } from "../../src/ui/words";
import { CardChip, ClueChip } from "./card";
import { Clues } from "./clues";
import { noteKey, type Offer, type Table } from "./table";
import { type Clue, type HandCard, ownSeat, touches } from "./view";
import { ordinal, owner, seatName, slotsName } from "./words";

const LONGEST_NOTE = 200;

function hintsTo(table: Table, seat: number) {
  return table.offers.flatMap((offer) =>
    offer.move.kind === "hint" && offer.move.target === seat
      ? { ...offer, clue: offer.move.clue }
      : [],
  );
}

export function emptyHints(table: Table, seat: number) {
  const hand = table.view.hands[seat] ?? [];
  return hintsTo(table, seat).filter(
    ({ clue }) => !hand.some(({ card }) => card && touches(clue, card)),
  );
}

interface ActionProps {
  offer: Offer | undefined;
  shortcut: string | undefined;

  preview?(on: boolean): void;
  children: ComponentChildren;
}

function Action({ offer, shortcut, preview, children }: ActionProps) {
  return (
    <button
      type="button"
      class={`button hb-action${offer?.advised ? " hb-advised" : ""}`}
      disabled={!offer}
      aria-keyshortcuts={shortcut}
      onClick={offer?.make}
      onPointerEnter={() => preview?.(true)}
      onPointerLeave={() => preview?.(false)}
      onFocus={() => preview?.(true)}
      onBlur={() => preview?.(false)}
    >
      {children}
      {shortcut && (
        <span class="hb-key" aria-hidden="true">
          {shortcut}
        </span>
      )}
    </button>
  );
}

/** Each button pictures the cards that it touches, since a finger cannot hover for the preview. */
function HintActions({ table, seat, card }: { table: Table; seat: number; card?: HandCard }) {
  const hand = table.view.hands[seat] ?? [];
  const hits = (clue: Clue, one: HandCard) => one.card !== null && touches(clue, one.card);
  const hints = card
    ? hintsTo(table, seat).filter(({ clue }) => hits(clue, card))
    : emptyHints(table, seat);
  if (hints.length === 0) {
    return <p class="hb-small">No hint token is left. A discard wins one back.</p>;
  }
  const shortcut = (clue: Clue) => {
    if (typeof clue === "number") return card && "N";
    return card && hints.length === 2 ? "C" : undefined;
  };
  return (
    <div class="hb-actions">
      {hints.map(({ clue, ...offer }) => {
        const slots = hand.flatMap((one, slot) => (hits(clue, one) ? slot : []));
        return (
          <Action
            key={clue}
            offer={offer}
            shortcut={shortcut(clue)}
            preview={(on) => table.setPreview(on ? clue : null)}
          >
            <span aria-hidden="true">
              Hint {typeof clue === "string" && clue} <ClueChip clue={clue} />
            </span>
            <span class="visually-hidden">
              Hint {clue} to {seatName(seat, table)}, touching {slotsName(slots)}
            </span>
            {card && (
              <span class={`hb-touches hb-${typeof clue === "string" ? clue : "rank"}`}>
                {hand.map(({ order }, slot) => (
                  <i key={order} class={slots.includes(slot) ? "hb-touched" : undefined} />
                ))}
              </span>
            )}
          </Action>
        );
      })}
    </div>
  );
}

function playRemark(table: Table, card: HandCard): string {
  if (table.help === "full" && card.playable) return "sure to fit";
  const fits = card.possible.some((one) => table.view.playable.includes(one));
  if (table.help === "full" && !fits) return "cannot fit";
  return table.view.fuses === 1 ? "on the last fuse" : "a miss burns a fuse";
}

function discardRemark(table: Table, card: HandCard): string {
  if (table.help === "full" && card.no_longer_needed) return "safe: not needed";
  return table.help === "full" && card.last_copy ? "it is a last copy!" : "wins a hint back";
}

function CardActions({ table, card, slot }: { table: Table; card: HandCard; slot: number }) {
  const [play, discard] = ["play", "discard"].map((kind) =>
    table.offers.find(({ move }) => move.kind === kind && "slot" in move && move.slot === slot),
  );
  if (!play) return <p class="hb-small">Your last card stays in your hand.</p>;
  return (
    <div class="hb-actions">
      <Action offer={play} shortcut="P">
        <span>Play</span> <small>{playRemark(table, card)}</small>
      </Action>
      <Action offer={discard} shortcut={discard && "D"}>
        <span>Discard</span>{" "}
        <small>{discard ? discardRemark(table, card) : "not with all hints left"}</small>
      </Action>
    </div>
  );
}

/** Without a slot, it offers the hints that touch no card. */
export function Panel({ table, seat, slot }: { table: Table; seat: number; slot?: number }) {
  const panel = useRef<HTMLDivElement>(null);
  const [above, setAbove] = useState(false);
  const hand = table.view.hands[seat] ?? [];
  const card = slot === undefined ? undefined : hand[slot];
  const title = card
    ? `${owner(seat, table)} ${ordinal(slot ?? 0)} card`
    : "Hints that touch no card";

  useLayoutEffect(() => {
    const element = panel.current;
    const before = element?.previousElementSibling;
    const opener = before?.querySelector("button") ?? (before as HTMLElement | null);
    element?.focus({ preventScroll: true });
    if (element && opener) {
      const { height, bottom } = element.getBoundingClientRect();
      const fitsAbove = opener.getBoundingClientRect().top > height + 24;
      if (bottom > window.innerHeight && fitsAbove) setAbove(true);
      else element.scrollIntoView({ block: "nearest" });
    }
    return () => {
      if (element?.contains(document.activeElement)) opener?.focus({ preventScroll: true });
    };
  }, []);

  const onKeyDown = (event: KeyboardEvent) => {
    const typing = event.target instanceof HTMLInputElement;
    if (event.key === "Escape" || (typing && event.key === "Enter")) {
      event.preventDefault();
      table.select(null);
    } else if (
      !typing &&
      !event.ctrlKey &&
      !event.metaKey &&
      !event.altKey &&
      /^[a-z]$/i.test(event.key)
    ) {
      panel.current
        ?.querySelector<HTMLElement>(`[aria-keyshortcuts="${capitalised(event.key)}"]`)
        ?.click();
    }
  };

  return (
    <div
      ref={panel}
      class={`hb-panel ${above ? "hb-above" : "hb-below"}`}
      role="dialog"
      aria-label={title}
      tabIndex={-1}
      style={{ "--from-middle": slot === undefined ? 0 : slot - (hand.length - 1) / 2 }}
      onKeyDown={onKeyDown}
    >
      {table.offers.length === 0 ? (
        <p class="hb-heading">
          {title} {card?.card && <CardChip card={card.card} />}
        </p>
      ) : card && table.toAct.includes(seat) ? (
        <CardActions table={table} card={card} slot={slot ?? 0} />
      ) : (
        <HintActions table={table} seat={seat} card={card} />
      )}
      {card && <Clues table={table} seat={seat} card={card} />}
      {card && ownSeat(table) !== undefined && (
        <input
          type="text"
          aria-label="Note on this card"
          placeholder="A note that only you see"
          maxLength={LONGEST_NOTE}
          autocomplete="off"
          enterkeyhint="done"
          value={table.notes.values[noteKey(card.order)] ?? ""}
          onInput={(event) => table.notes.set(noteKey(card.order), event.currentTarget.value)}
        />
      )}
    </div>
  );
}
