// What an agent meant by its hints, and a first word on playing together.

import { useEffect } from "preact/hooks";
import type { Table } from "./table";
import { type HandCard, type MeaningEvent, ownSeat } from "./view";
import { seatName } from "./words";

export const PLAYING_TOGETHER =
  "Hint a partner's card that can be played, best with a hint that touches no other. " +
  "When you get a hint, play the newest card that it touches, unless it cannot fit or you are " +
  "told to keep it. With nothing to play or hint, discard your oldest unhinted card.";

const WORDS: Record<MeaningEvent["says"], string> = {
  nothing: "",
  play: "Play",
  play_later: "Soon",
  keep: "Keep",
  stop: "Wait",
  useless: "Discard",
};

/** The mark on a card. Like all that hints tell, it fades at the lowest level of help. */
export function markOf({ history, help, view, over }: Table, seat: number, card: HandCard) {
  const meaning = history.meaningFor(card.order);
  if (!meaning || over) return undefined;
  if (help === "none" && meaning.turn < (history.lastMoveBy(seat)?.turn ?? 0)) return undefined;
  // Its twin may have been played since, or the card that it was waiting for.
  const fits = card.possible.some((one) => view.playable.includes(one));
  const outdated = meaning.says === "play" ? !fits : meaning.says !== "keep" && card.playable;
  return outdated ? undefined : { ...meaning, word: WORDS[meaning.says] };
}

export function MeaningLine({ table, seat }: { table: Table; seat: number }) {
  const meaning = table.history.newMeaning(seat);
  if (!meaning || table.over) return null;
  return (
    <p class="hb-meaning">
      <b style={{ color: `var(--seat-${meaning.giver})` }}>{seatName(meaning.giver, table)}</b> “
      {meaning.text}.”
    </p>
  );
}

/** Shown to a player until they dismiss it or make their first move. */
export function Introduction({ table }: { table: Table }) {
  const { preferences, history, over } = table;
  const seat = ownSeat(table);
  const due = seat !== undefined && !over && !preferences.values.introduced;
  const moved = seat !== undefined && history.lastMoveBy(seat) !== undefined;
  const dismiss = () => preferences.set("introduced", "yes");
  useEffect(() => {
    if (due && moved) dismiss();
  }, [due, moved]);
  if (!due || moved || table.offers.length === 0) return null;
  return (
    <aside class="hb-introduction" aria-label="Playing together">
      <p>{PLAYING_TOGETHER}</p>
      <button type="button" class="button small" onClick={dismiss}>
        Got it
      </button>
    </aside>
  );
}
