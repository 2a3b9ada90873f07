// Who holds each seat, and what can be done about it during a game.

import { useState } from "preact/hooks";
import type { ClientMessage, GameDescription, Room, SeatHolder } from "../protocol";
import { Button, Confirm, Dialog } from "../ui/controls";
import { Icon } from "../ui/icon";
import { listed, shortName } from "../ui/words";
import { AgentList } from "./agent_menu";

export function holderName(holder: SeatHolder): string {
  return holder.kind === "empty" ? "Empty seat" : holder.name;
}

interface SeatNameProps {
  holder: SeatHolder;
  seat: number;
  name?: string | undefined;
  detail?: string | undefined;
}

export function SeatName({
  holder,
  seat,
  name = shortName(holderName(holder)),
  detail,
}: SeatNameProps) {
  const initial = holder.kind === "person" ? [...holder.name][0]?.toUpperCase() : seat + 1;
  return (
    <div class={`seat-name seat-${seat}`}>
      <span class="avatar" aria-hidden="true">
        {holder.kind === "agent" ? <Icon name="agent" /> : initial}
      </span>
      <span>
        <b title={holderName(holder)}>
          <bdi>{name}</bdi>
        </b>
        {holder.kind === "person" && holder.you && <span class="chip">you</span>}
        {holder.kind === "person" && !holder.present && <span class="chip warning">away</span>}
        {holder.kind === "agent" && <span class="visually-hidden"> (agent)</span>}
        {holder.kind === "agent" && holder.ceiling && (
          <span class="chip warning">ceiling: sees hidden cards</span>
        )}
        {detail && <small>{detail}</small>}
      </span>
    </div>
  );
}

export function Observers({ names }: { names: readonly string[] }) {
  return names.length > 0 ? <p class="observers muted">Watching: {listed(names)}</p> : null;
}

interface PlayersProps {
  room: Room;
  game: GameDescription;
  names: readonly string[];
  waiting: readonly number[];
  seatLabel(seat: number): string | undefined;
  send(message: ClientMessage): void;
}

function LeaveSeat({ room, game, seat, send }: PlayersProps & { seat: number }) {
  const [showing, show] = useState<"choices" | "resigning" | null>(null);
  const hand = (agent: string) => {
    show(null);
    send({ type: "seat_agent", seat, agent });
  };
  const resign = game.cooperative ? "Give up the game for everyone" : "Resign";
  return (
    <>
      <Button label="Leave…" class="button quiet small" onClick={() => show("choices")} />
      {showing === "choices" && (
        <Dialog
          title="Leave your seat"
          onClose={() => show((now) => (now === "choices" ? null : now))}
        >
          <div class="stack">
            <p>Hand it to an agent, and take it back whenever you like:</p>
            <AgentList room={room.id} game={game} onChoose={hand} />
            <Button label={resign} class="button danger" onClick={() => show("resigning")} />
          </div>
        </Dialog>
      )}
      {showing === "resigning" && (
        <Confirm
          title={`${resign}?`}
          yes={game.cooperative ? "Yes, give up" : "Yes, resign"}
          no="Keep playing"
          onYes={() => send({ type: "resign", seat })}
          onClose={() => show(null)}
        >
          This ends the game as a loss{game.cooperative && " for the whole team"}, and cannot be
          undone.
        </Confirm>
      )}
    </>
  );
}

export function Players(props: PlayersProps) {
  const { room, waiting, seatLabel } = props;
  return (
    <section class="panel players" aria-label="Players">
      <ul>
        {room.seats.map((holder, seat) => (
          <li key={seat} aria-current={waiting.includes(seat)}>
            <SeatName
              holder={holder}
              seat={seat}
              name={holder.kind === "person" && seatLabel(seat) ? holder.name : props.names[seat]}
              detail={seatLabel(seat)}
            />
            {room.phase === "playing" && !room.fixed && holder.kind === "person" && holder.you && (
              <LeaveSeat {...props} seat={seat} />
            )}
          </li>
        ))}
      </ul>
      <Observers names={room.observers} />
    </section>
  );
}
