import { useState } from "preact/hooks";
import type { GameDescription, RoomSummary, Site } from "../protocol";
import { Link, paths } from "../site/router";
import { Button } from "../ui/controls";
import { ago, counted, listed, shortName } from "../ui/words";

const SHOWN_AT_FIRST = 6;

function state(room: RoomSummary, game: GameDescription | undefined, mine: boolean): string {
  const free = room.players.filter((name) => name === null).length;
  if (room.your_turn) return "Your turn";
  if (room.phase === "waiting") return free > 0 ? counted(free, "free seat") : "About to start";
  if (!room.result) return mine ? "In play" : "Watch";
  const winner = room.result.payoffs.indexOf(1);
  if (!game?.cooperative)
    return winner < 0 ? "Drawn" : `${shortName(room.players[winner] ?? "")} won`;
  return winner < 0 ? `${game.score_label}: ${room.result.score}` : "Won";
}

interface RoomsProps {
  title: string;
  site: Site;
  rooms: RoomSummary[];
  mine?: boolean;
  /** What to say of an empty list. */
  children: string;
}

export function Rooms({ title, site, rooms, mine = false, children }: RoomsProps) {
  const [all, setAll] = useState(false);
  const ordered = rooms.toSorted((a, b) => Number(b.your_turn) - Number(a.your_turn));
  return (
    <section class="panel rooms" aria-label={title}>
      <h2>{title}</h2>
      {rooms.length === 0 && <p class="muted">{children}</p>}
      <ul>
        {(all ? ordered : ordered.slice(0, SHOWN_AT_FIRST)).map((room) => {
          const game = site.games.find(({ name }) => name === room.game);
          const players = [...new Set(room.players)].filter((name) => name !== null).map(shortName);
          return (
            <li key={room.id}>
              <Link to={paths.room(room.id)}>
                <span>
                  <b>{game?.title ?? room.game}</b>
                  <small>
                    {listed(players) || "Nobody yet"} · {ago(room.updated)}
                  </small>
                </span>
                <span class={room.your_turn ? "chip urgent" : "chip"}>
                  {state(room, game, mine)}
                </span>
              </Link>
            </li>
          );
        })}
      </ul>
      {!all && rooms.length > SHOWN_AT_FIRST && (
        <Button
          label={`Show all ${rooms.length}`}
          class="button quiet small"
          onClick={() => setAll(true)}
        />
      )}
    </section>
  );
}
