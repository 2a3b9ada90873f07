// The top of the board: the score, the fireworks and the supplies.

import { capitalised, counted } from "../../src/ui/words";
import { Firework, Night, SuitIcon } from "./art";
import { Face } from "./card";
import { seeking, type Table } from "./table";
import { perfectScore, RANKS, type Stack } from "./view";

function StackView({ table, stack }: { table: Table; stack: Stack }) {
  const { suit, letter, height } = stack;
  const play = table.history.topOf(suit);
  const launched = table.fresh > 0 && play !== undefined && play === table.history.moves.at(-1);
  const state = height === RANKS.length ? "complete" : height === 0 ? "empty" : `at ${height}`;
  return (
    <div
      class={`hb-stack hb-${suit}`}
      role="img"
      aria-label={`${capitalised(suit)} firework: ${state}`}
      data-place={`stack-${letter}`}
      {...seeking(table, `${letter}${height + 1}`)}
    >
      <svg class="hb-firework" viewBox="-50 -50 100 100" aria-hidden="true">
        {height > 0 && (
          <g key={height} class={launched ? "hb-launched" : undefined}>
            <path class="hb-trail" d={`M0 ${8 + 8 * height}V60`} />
            <Firework suit={suit} height={height} />
          </g>
        )}
      </svg>
      <div class="hb-pad">
        <SuitIcon suit={suit} />
        {height > 1 && <Face card={`${letter}${height - 1}`} />}
        {height > 0 && (
          <div key={height} class="hb-top" data-order={play?.order}>
            <Face card={`${letter}${height}`} />
          </div>
        )}
      </div>
    </div>
  );
}

interface SupplyProps {
  kind: "token" | "fuse";
  name: string;
  left: number;
  most: number;
}

function Supply({ kind, name, left, most }: SupplyProps) {
  return (
    <div class="hb-supply" role="img" aria-label={`${name}: ${left} of ${most}`} data-place={kind}>
      <span class="hb-caption">
        {name} <b>{left}</b>
      </span>
      <span class="hb-pieces">
        {Array.from({ length: most }, (_, i) => (
          <svg
            key={i}
            class={`hb-${kind}${i < left ? "" : " hb-spent"}`}
            viewBox="-10 -10 20 20"
            aria-hidden="true"
          >
            {kind === "token" ? (
              <path d="M0-8.5a8.5 8.5 0 1 1-4 16l-4.5 1 1-4.5A8.5 8.5 0 0 1 0-8.5Z" />
            ) : (
              <path d="M1-9.5C2-4 7-2.5 7 3A7 6.5 0 0 1-7 3c0-3 1.5-4.5 2.5-6.5L-2.5-1C-3-5-1.5-7.5 1-9.5Z" />
            )}
          </svg>
        ))}
      </span>
    </div>
  );
}

function Deck({ table }: { table: Table }) {
  const { deck } = table.view;
  const offer = table.offers.find(({ move }) => move.kind === "deck");
  return (
    <div class="hb-deck">
      <div
        class={`hb-pile${deck === 0 ? " hb-spent" : ""}${table.advice?.kind === "deck" ? " hb-advised" : ""}`}
        role="img"
        aria-label={`Deck: ${counted(deck, "card")}`}
        data-place="deck"
        data-order="deck"
      >
        {deck}
      </div>
      {offer ? (
        <button type="button" class="button small primary" onClick={offer.make}>
          Play it unseen
        </button>
      ) : (
        <span class="hb-caption" aria-hidden="true">
          Deck
        </span>
      )}
    </div>
  );
}

function Score({ table }: { table: Table }) {
  const { view, help, over } = table;
  const perfect = perfectScore(view);
  const capped = help === "full" && !over && view.best_possible_score < perfect;
  return (
    <p class="hb-score">
      <span class="hb-caption">Score</span>
      <span>
        <b>{view.score}</b> / {perfect}
      </span>
      {capped && <span class="hb-caption">{view.best_possible_score} at best</span>}
    </p>
  );
}

export function Sky({ table }: { table: Table }) {
  const { view, options, history } = table;
  const misfired = table.fresh > 0 && history.moves.at(-1)?.kind === "misplay";
  return (
    <div class={`hb-sky${view.ending === "perfect" ? " hb-finale" : ""}`}>
      <Night />
      {misfired && <div key={view.turn} class="hb-misfire" />}
      <Score table={table} />
      <div class="hb-stacks">
        {view.stacks.map((stack) => (
          <StackView key={stack.suit} table={table} stack={stack} />
        ))}
      </div>
      <div class="hb-supplies">
        <Supply kind="token" name="Hints" left={view.tokens} most={Number(options.tokens)} />
        <Supply kind="fuse" name="Fuses" left={view.fuses} most={Number(options.fuses)} />
      </div>
      <Deck table={table} />
      {view.turns_left !== null && !table.over && (
        <p class="hb-last-round">Last round: {counted(view.turns_left, "turn")} left</p>
      )}
    </div>
  );
}
