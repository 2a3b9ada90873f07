// Beside the hands: the discards, the count of copies, and the level of help.

import { SuitIcon, WorthBadge } from "./art";
import { CardChip } from "./card";
import { copiesLeft, HELP_LEVELS, WORTH_NAMES, type Worth, worthOf } from "./knowledge";
import { seeking, type Table } from "./table";
import { RANKS, rankOf, type Stack, suitOf } from "./view";

function Discards({ table }: { table: Table }) {
  const { view } = table;
  const events = table.history.discards();
  const place = (card: string) =>
    10 * view.stacks.findIndex(({ suit }) => suit === suitOf(card)) + rankOf(card);
  const sorted = view.discards
    .map((card, index) => ({ card, index }))
    .sort((a, b) => place(a.card) - place(b.card));
  return (
    <div data-place="discards" data-place-name="the discards">
      <p class="hb-heading">Discards</p>
      <div class="hb-discards">
        {sorted.map(({ card, index }) => (
          <span
            key={index}
            class={index === sorted.length - 1 ? "hb-latest" : undefined}
            data-order={events[index]?.order}
            {...seeking(table, card)}
          >
            <CardChip card={card} />
          </span>
        ))}
        {sorted.length === 0 && <span class="muted">None yet</span>}
      </div>
    </div>
  );
}

function Copies({ table, stack, rank }: { table: Table; stack: Stack; rank: number }) {
  const card = `${stack.letter}${rank}`;
  const left = copiesLeft(card, table.view);
  const lost = table.view.discards.filter((other) => other === card).length;
  const played = rank <= stack.height;
  const worth = played ? [] : worthOf(card, table.view);
  const words = [`${left} left`, ...(played ? ["played"] : worth.map((one) => WORTH_NAMES[one]))];
  // Every 5 is a last copy from the start, and marking them all would hide the news.
  const endangered = worth.includes("last") && lost > 0;
  return (
    <td
      class={played ? "hb-played" : worth.map((one) => `hb-is-${one}`).join(" ")}
      title={`${stack.suit} ${rank}: ${words.join(", ")}`}
      data-place={`copies-${card}`}
      data-place-name={`${stack.suit} ${rank}`}
      {...seeking(table, card)}
    >
      <span class="visually-hidden">{words.join(", ")}</span>
      <span class="hb-pips">
        {Array.from({ length: left + lost }, (_, i) => (
          <i key={i} class={i < left ? undefined : "hb-spent"} />
        ))}
      </span>
      {endangered && <WorthBadge worth="last" />}
    </td>
  );
}

function Count({ table }: { table: Table }) {
  return (
    <div>
      <table class="hb-count">
        <caption class="hb-heading">Copies in hands and deck</caption>
        <thead>
          <tr>
            <td />
            {RANKS.map((rank) => (
              <th key={rank} scope="col">
                {rank}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {table.view.stacks.map((stack) => (
            <tr key={stack.suit} class={`hb-${stack.suit}`}>
              <th scope="row">
                <SuitIcon suit={stack.suit} />
                <span class="visually-hidden">{stack.suit}</span>
              </th>
              {RANKS.map((rank) => (
                <Copies key={rank} table={table} stack={stack} rank={rank} />
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      <p class="hb-legend" aria-hidden="true">
        {Object.entries(WORTH_NAMES).map(([worth, name]) => (
          <span key={worth}>
            <WorthBadge worth={worth as Worth} /> {name}
          </span>
        ))}
      </p>
    </div>
  );
}

export function Piles({ table }: { table: Table }) {
  return (
    <div class="hb-piles">
      <Discards table={table} />
      {table.help === "full" && <Count table={table} />}
      <div class="hb-help">
        <p class="hb-heading" aria-hidden="true">
          Help
        </p>
        <fieldset class="segmented" aria-label="Level of help">
          {Object.entries(HELP_LEVELS).map(([level, { name }]) => (
            <button
              key={level}
              type="button"
              aria-pressed={level === table.help}
              onClick={() => table.preferences.set("help", level)}
            >
              {name}
            </button>
          ))}
        </fieldset>
        <p class="hb-small">{HELP_LEVELS[table.help].summary}</p>
      </div>
    </div>
  );
}
