// Each player's role and open hand.

import { Pawn, seatStyle } from "../art";
import { Card } from "../map/controls";
import { placeOf } from "../offers";
import type { Table } from "../table";
import { colorOf, type Player, sortedCards } from "../view";
import { cardLabel, titled } from "../words";

function Hand({ table, player, seat }: { table: Table; player: Player; seat: number }) {
  const { view, beat, advised, pilot } = table;
  const suggested = advised === null ? undefined : placeOf(view, advised).card;
  return (
    <ul class="pd-cards">
      {[...sortedCards(view, player.hand), ...player.stored].map((card) => {
        const event = colorOf(view, card) === undefined;
        const stored = player.stored.includes(card);
        const marks = [
          beat?.cards.includes(card) && "pd-drawn",
          card === suggested && "pd-advised",
          stored && "pd-stored",
          event && pilot.wanted === seat && "pd-wanted",
        ];
        return (
          <li key={card}>
            <Card
              view={view}
              card={card}
              marks={marks.filter(Boolean).join(" ")}
              label={stored ? `${cardLabel(view, card)}, stored event` : undefined}
              place={`card ${card}`}
              onClick={() =>
                table.open(
                  event ? { kind: "event", event: card, seat } : { kind: "city", city: card },
                )
              }
            />
          </li>
        );
      })}
    </ul>
  );
}

export function Players({ table }: { table: Table }) {
  const { view, props } = table;
  return (
    <ul class={`pd-players pd-of-${view.players.length}`} aria-label="Players">
      {view.players.map((player, seat) => (
        <li
          key={player.role}
          class="pd-player"
          style={seatStyle(seat)}
          aria-current={seat === view.current && !view.ending}
        >
          <div
            class="pd-role"
            data-place={`seat ${seat}`}
            data-place-name={`the ${titled(player.role)}`}
          >
            <Pawn view={view} seat={seat} />
            <p>
              <button
                type="button"
                title={`Show ${cardLabel(view, player.city)}`}
                onClick={() => table.open({ kind: "city", city: player.city })}
              >
                {titled(player.role)}
              </button>{" "}
              <span class="muted">{props.names[seat]}</span>
              <span class="visually-hidden">, in {cardLabel(view, player.city)}</span>
            </p>
            <span
              class={player.hand.length > view.numbers.hand_limit ? "pd-size pd-alarm" : "pd-size"}
            >
              {player.hand.length}/{view.numbers.hand_limit}
              <span class="visually-hidden"> cards</span>
            </span>
            <small>{player.power}</small>
          </div>
          <Hand table={table} player={player} seat={seat} />
        </li>
      ))}
    </ul>
  );
}
