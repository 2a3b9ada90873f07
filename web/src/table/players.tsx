// Who holds each seat, and what can be done about it during a game.

import { useState } from "preact/hooks";
import type { ClientMessage, GameDescription, Room, SeatHolder } from "../protocol";
import { Button, Dialog } from "../ui/controls";
import { Icon } from "../ui/icon";
import { firstSentence, listed } from "../ui/words";

export function holderName(holder: SeatHolder): string {
  return holder.kind === "empty" ? "Empty seat" : holder.name;
}

interface SeatNameProps {
  holder: SeatHolder;
  seat: number;
  name?: string | undefined;
  detail?: string | undefined;
}

export function SeatName({ holder, seat, name = holderName(holder), detail }: SeatNameProps) {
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

interface AgentChoiceProps {
  game: GameDescription;
  onChoose(spec: string): void;
}

function AgentList({ game, onChoose }: AgentChoiceProps) {
  const suggested = (spec: string) => Number(spec === game.companion);
  const agents = game.agents.toSorted((a, b) => suggested(b.spec) - suggested(a.spec));
  return (
    <ul class="agent-list">
      {agents.map(({ spec, summary, ceiling }) => (
        <li key={spec}>
          <button type="button" onClick={() => onChoose(spec)}>
            <b>{spec}</b>
            {spec === game.companion && <span class="chip good">suggested</span>}
            {ceiling && <span class="chip warning">ceiling: sees hidden cards</span>}
            {summary && <small>{firstSentence(summary)}</small>}
          </button>
        </li>
      ))}
    </ul>
  );
}

export function AgentMenu({ game, label, onChoose }: AgentChoiceProps & { label: string }) {
  const [open, setOpen] = useState(false);
  const choose = (spec: string) => {
    setOpen(false);
    onChoose(spec);
  };
  return (
    <>
      <Button label={label} class="button small" onClick={() => setOpen(true)} />
      {open && (
        <Dialog title="Choose an agent" onClose={() => setOpen(false)}>
          <AgentList game={game} onChoose={choose} />
        </Dialog>
      )}
    </>
  );
}

interface PlayersProps {
  room: Room;
  game: GameDescription;
  names: readonly string[];
  waiting: readonly number[];
  /** The viewer is the host or holds a seat. */
  takesPart: boolean;
  seatLabel(seat: number): string | undefined;
  send(message: ClientMessage): void;
}

function LeaveSeat({ game, seat, send }: Pick<PlayersProps, "game" | "send"> & { seat: number }) {
  const [open, setOpen] = useState(false);
  const leave = (message: ClientMessage) => {
    setOpen(false);
    send(message);
  };
  return (
    <>
      <Button label="Leave…" class="button quiet small" onClick={() => setOpen(true)} />
      {open && (
        <Dialog title="Leave your seat" onClose={() => setOpen(false)}>
          <div class="stack">
            <p>Hand it to an agent, and take it back whenever you like:</p>
            <AgentList
              game={game}
              onChoose={(agent) => leave({ type: "seat_agent", seat, agent })}
            />
            <Button
              label={game.cooperative ? "Give up the game for everyone" : "Resign"}
              class="button danger"
              onClick={() => leave({ type: "resign", seat })}
            />
          </div>
        </Dialog>
      )}
    </>
  );
}

function SeatActions(props: PlayersProps & { holder: SeatHolder; seat: number }) {
  const { game, holder, seat, send } = props;
  if (holder.kind === "agent" && holder.yours) {
    const sit = () => send({ type: "sit", seat });
    return <Button label="Take back" class="button small" onClick={sit} />;
  }
  if (holder.kind !== "person") return null;
  if (holder.you) return <LeaveSeat game={game} seat={seat} send={send} />;
  if (holder.present || !props.takesPart) return null;
  const hand = (agent: string) => send({ type: "seat_agent", seat, agent });
  return <AgentMenu game={game} label="Hand to an agent" onChoose={hand} />;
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
              name={props.names[seat]}
              detail={seatLabel(seat)}
            />
            {room.phase === "playing" && !room.fixed && (
              <SeatActions {...props} holder={holder} seat={seat} />
            )}
          </li>
        ))}
      </ul>
      <Observers names={room.observers} />
    </section>
  );
}
