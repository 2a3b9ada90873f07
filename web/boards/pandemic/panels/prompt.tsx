// The bar under the map. It says what is being decided and offers the moves, or narrates a beat.

import { counted } from "../../../src/ui/words";
import { Icon, Pawn } from "../art";
import type { Beat } from "../beats";
import { Card, ICON_FOR, OfferButton } from "../map/controls";
import { isAdvised, MENUS, type Menu, type Offer } from "../offers";
import type { Playback } from "../playback";
import type { Table } from "../table";
import { sortedCards, type View } from "../view";
import { moveLabel, question, resultText, roleLabel } from "../words";
import { Pips } from "./tracks";

/** The choices that finish a move already begun, which can be called off. */
const UNFINISHED: View["choice"][] = [
  "dispatch",
  "destination",
  "station_site",
  "close",
  "keep",
  "remove",
];

function MenuButton({ table, menu }: { table: Table; menu: Menu }) {
  const offers = table.offers.filter(({ home }) => home === menu);
  const [first] = offers;
  if (!first) return null;
  if (offers.length === 1) return <OfferButton table={table} offer={first} />;
  const open = table.topic?.kind === "menu" && table.topic.menu === menu;
  const advised = offers.some((offer) => isAdvised(offer, table.advised));
  return (
    <button
      type="button"
      class={`button small${advised ? " pd-advised" : ""}`}
      aria-haspopup="dialog"
      aria-expanded={open}
      data-menu={menu}
      onClick={() => table.open(open ? null : { kind: "menu", menu })}
    >
      <Icon name={advised ? "advice" : (ICON_FOR[menu] ?? "list")} />
      {MENUS[menu]}…
    </button>
  );
}

/** The cards that a Forecast has put in order so far: the piles above those still to be picked. */
function Forecast({ view }: { view: View }) {
  const rest = view.infection_piles.findIndex((pile) => pile.includes(view.pending[0] ?? ""));
  const placed = view.infection_piles.slice(0, Math.max(rest, 0)).flat();
  return (
    <ol class="pd-forecast" aria-label="The order so far">
      {placed.map((card) => (
        <li key={card}>
          <Card view={view} card={card} />
        </li>
      ))}
      <li>
        <span class="pd-slot">?</span>
      </li>
    </ol>
  );
}

function Choices({ table }: { table: Table }) {
  const { view, offers, props } = table;
  const picks = offers.filter(({ home }) => home === "card");
  const buttons = offers.filter(({ home }) => home === "button");
  const closes = ({ verb }: Offer) => ["pass", "wait", "wave"].includes(verb);
  const button = (offer: Offer) => <OfferButton key={offer.moves[0]} table={table} offer={offer} />;
  const cards = sortedCards(
    view,
    picks.flatMap(({ card }) => card ?? []),
  );
  const mayCancel = UNFINISHED.includes(view.choice);
  return (
    <div class="pd-choices">
      {cards.map((card) => {
        const offer = picks.find((pick) => pick.card === card);
        return (
          offer && (
            <Card
              key={card}
              view={view}
              card={card}
              marks={isAdvised(offer, table.advised) ? "pd-pick pd-advised" : "pd-pick"}
              label={offer.label}
              move={offer.moves[0]}
              onClick={() => table.take(offer)}
            />
          )
        );
      })}
      {buttons.filter((offer) => !closes(offer)).map(button)}
      {(Object.keys(MENUS) as Menu[]).map((menu) => (
        <MenuButton key={menu} table={table} menu={menu} />
      ))}
      <span class="pd-closers">
        {buttons.filter(closes).map(button)}
        {props.onUndo && (mayCancel || view.choice === "forecast") && (
          <button type="button" class="button small" onClick={props.onUndo}>
            {mayCancel ? "Cancel" : "Back"}
          </button>
        )}
      </span>
    </div>
  );
}

function Decision({ table }: { table: Table }) {
  const { view, pilot, props, advised } = table;
  if (view.ending || props.over) return <p class="pd-question pd-ended">{resultText(view)}</p>;
  const mine = pilot.seat !== null;
  // A window that the board is about to pass is not worth a flicker.
  const passing = view.choice === "window" && pilot.answering;
  const seat = passing ? view.current : (props.toAct[0] ?? view.current);
  const acting = passing || view.choice === "action";
  return (
    <>
      <p class="pd-question">
        <Pawn view={view} seat={seat} />
        <span>
          <b>
            {roleLabel(view, seat)}
            {mine && !acting && ":"}
          </b>{" "}
          {acting ? (
            <span class="muted">{counted(view.actions_left, "action")}</span>
          ) : (
            question(view, mine)
          )}
        </span>
        {acting && <Pips filled={view.actions_left} count={view.numbers.actions} />}
      </p>
      {view.choice === "forecast" && <Forecast view={view} />}
      {mine && <Choices table={table} />}
      {!mine && advised !== null && (
        <span class="chip pd-advised">
          <Icon name="advice" /> {moveLabel(view, advised)}
        </span>
      )}
    </>
  );
}

function Narration({ beat, playback }: { beat: Beat; playback: Playback }) {
  return (
    <>
      <p class="pd-question">
        {["epidemic", "outbreak"].includes(beat.kind) && <Icon name="burst" />}
        <b>{beat.text}</b>
      </p>
      <span class="pd-closers">
        <button type="button" class="button small" onClick={playback.skip}>
          {playback.held ? "Back to now" : "Skip"}
        </button>
      </span>
    </>
  );
}

export function Prompt({ table, playback }: { table: Table; playback: Playback }) {
  const { beat, pilot } = table;
  const mood = beat ? `pd-${beat.kind}` : pilot.seat === null ? "" : "pd-mine";
  return (
    // biome-ignore lint/a11y/useSemanticElements: a fieldset is for forms.
    <div class={`pd-prompt ${mood}`} role="group" aria-label="Moves" tabIndex={-1}>
      {beat ? <Narration beat={beat} playback={playback} /> : <Decision table={table} />}
    </div>
  );
}

/** The beats since the last draw. Each can be called back, so a chain can be read at leisure. */
export function Recap({ playback }: { playback: Playback }) {
  const { recap, beat: shown, held } = playback;
  if (recap.length === 0) return null;
  return (
    <ol class="pd-recap" aria-label="Since the last draw">
      {recap.map((beat, index) => (
        <li key={index}>
          <button
            type="button"
            class={`pd-${beat.kind}`}
            aria-pressed={beat === shown}
            title={beat.text}
            onClick={() => (held && beat === shown ? playback.skip() : playback.hold(beat))}
          >
            {beat.title}
          </button>
        </li>
      ))}
    </ol>
  );
}
