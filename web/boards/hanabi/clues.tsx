// Why a card is known as it is: the hints that it has been there for, and what counting leaves.

import { CardChip, ClueChip } from "./card";
import { unseenCopies } from "./knowledge";
import { noteKey, type Table } from "./table";
import { clueOf, type HandCard, type Identity, ownSeat } from "./view";
import { cardName, whom } from "./words";

interface Props {
  table: Table;
  seat: number;
  card: HandCard;
}

function PastHints({ table, seat, card }: Props) {
  const all = table.history.hintsSeenBy(seat, card.order);
  const touching = all.filter(({ orders }) => orders.includes(card.order));
  const missed = new Set(all.filter((hint) => !touching.includes(hint)).map(clueOf));
  return (
    <ul class="hb-past">
      {touching.map((hint) => (
        <li key={hint.turn}>
          <ClueChip clue={clueOf(hint)} /> from{" "}
          {table.steps[hint.turn - 1]?.names?.[hint.seat] ?? whom(hint.seat, table)} on turn{" "}
          {hint.turn}
        </li>
      ))}
      {touching.length === 0 && <li>No hint has touched it.</li>}
      {table.help === "full" && missed.size > 0 && (
        <li>
          Missed by
          {[...missed].map((clue) => (
            <ClueChip key={clue} clue={clue} />
          ))}
        </li>
      )}
    </ul>
  );
}

function Candidates({ table, seat, card }: Props) {
  const { view, notes } = table;
  const rows = view.stacks
    .filter(({ suit }) => card.suits.includes(suit))
    .map(({ letter }) => card.ranks.map((rank) => `${letter}${rank}`));
  const unseen = (one: Identity) =>
    card.possible.includes(one) ? unseenCopies(one, seat, view) : 0;
  const copies = (among: Identity[]) => among.reduce((sum, one) => sum + unseen(one), 0);
  const last = copies(view.last_copies);
  if (card.possible.length === 1) {
    const only = card.possible[0] ?? "";
    return (
      <p class="hb-small">
        {rows.flat().length > 1 ? "Hints and counting" : "The hints"} leave only {cardName(only)}.
      </p>
    );
  }

  // A tap writes a guess into the note, which spares a phone's keyboard.
  const words = (notes.values[noteKey(card.order)] ?? "").split(" ").filter(Boolean);
  const toggle = (one: Identity) => {
    const next = words.includes(one) ? words.filter((word) => word !== one) : [...words, one];
    notes.set(noteKey(card.order), next.join(" "));
  };
  return (
    <>
      <div class="hb-candidates">
        {rows.map((row) => (
          <span key={row[0]}>
            {row.map((one) => (
              <button
                key={one}
                type="button"
                disabled={unseen(one) === 0 || ownSeat(table) === undefined}
                class={unseen(one) === 0 ? "hb-ruled-out" : undefined}
                title="Add to your note"
                aria-pressed={words.includes(one)}
                onClick={() => toggle(one)}
              >
                <CardChip card={one} />
                <span class="hb-pips" role="img" aria-label={`${unseen(one)} unseen`}>
                  {Array.from({ length: unseen(one) }, (_, i) => (
                    <i key={i} />
                  ))}
                </span>
              </button>
            ))}
          </span>
        ))}
      </div>
      <p class="hb-small">
        {seat !== ownSeat(table) && `To ${whom(seat, table)}, up to `}
        {copies(card.possible)} unseen cards fit (a dot each): {copies(view.playable)} playable,{" "}
        {last} last {last === 1 ? "copy" : "copies"}.
        {rows.flat().length > card.possible.length && " Counting rules out the faded ones."}
      </p>
    </>
  );
}

export function Clues(props: Props) {
  const { help } = props.table;
  return (
    <>
      {help !== "none" && <PastHints {...props} />}
      {help === "full" && <Candidates {...props} />}
    </>
  );
}
