// The board of a game that has none drawn: its view as text, its moves as buttons.

import { useState } from "preact/hooks";
import type { BoardModule, BoardProps } from "../board";
import { Button } from "../ui/controls";

/** With more moves than this, a field appears to narrow them down. */
const FEW_MOVES = 24;
const MOST_SHOWN = 200;

function Board({ view, legal, names, advised, onMove }: BoardProps) {
  const [typed, setTyped] = useState("");
  const all = legal.flatMap((moves, seat) => moves.map((move) => ({ seat, move })));
  const severalSeats = all.some(({ seat }) => seat !== all[0]?.seat);
  const sought = all.length > FEW_MOVES ? typed.trim().toLowerCase() : "";
  const found = all.filter(({ move }) => move.toLowerCase().includes(sought));
  return (
    <div class="panel plain-board">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <section aria-label="Position" tabIndex={0}>
        <pre>{typeof view === "string" ? view : JSON.stringify(view, null, 2)}</pre>
      </section>
      {all.length > FEW_MOVES && (
        <input
          type="search"
          aria-label="Find a move"
          placeholder={`Find one of ${all.length} moves`}
          value={typed}
          onInput={(event) => setTyped(event.currentTarget.value)}
        />
      )}
      <fieldset class="row wrap" aria-label="Moves">
        {found.slice(0, MOST_SHOWN).map(({ seat, move }) => (
          <Button
            key={`${seat} ${move}`}
            label={severalSeats ? `${names[seat]}: ${move}` : move}
            class={`button small ${advised?.seat === seat && advised.move === move ? "advised" : ""}`}
            onClick={() => {
              setTyped("");
              onMove(seat, move);
            }}
          />
        ))}
        {found.length > MOST_SHOWN && (
          <span class="muted">and {found.length - MOST_SHOWN} more</span>
        )}
      </fieldset>
    </div>
  );
}

export const plainBoard: BoardModule = {
  Board,
  HowToPlay: () => <p>The position is shown as text. On your turn, each legal move is a button.</p>,
  logLines: ({ moves, events }, { names }) =>
    events.length > 0
      ? events.map(({ text }) => text)
      : moves.flatMap((move, seat) => (move === null ? [] : `${names[seat]}: ${move}`)),
};
