// What the status bar says during a game, and its buttons for seats that agents take or hold.

import type { RefObject } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { GameDescription, Room, SeatHolder } from "../protocol";
import type { LiveRoom, StartedRoom } from "../room/use_room";
import { Button, Confirm } from "../ui/controls";
import { counted, listed, shortName } from "../ui/words";
import { moveLabel, type Scene } from "./choices";
import { holderName } from "./players";

const seatsWhere = (room: Room, fits: (holder: SeatHolder) => boolean) =>
  room.seats.flatMap((holder, seat) => (fits(holder) ? [seat] : []));
const standsInForMe = (holder: SeatHolder) => holder.kind === "agent" && holder.yours;

function holdersOf(room: Room, seats: readonly number[]): string[] {
  const holders = seats.flatMap((seat) => room.seats[seat] ?? []);
  return [...new Set(holders.map((holder) => shortName(holderName(holder))))];
}

/** A sentence on what the server has yet to acknowledge, once that is worth telling. Else "". */
export function unsentText({ unsent, late }: LiveRoom, scene?: Scene): string {
  if (!late) return "";
  const play = unsent.play?.message;
  const messages = unsent.letters.map(({ message }) => message);
  const notes = messages.flatMap((each) =>
    each.type === "note" ? `${each.seat} ${each.key}` : [],
  );
  const lines = messages.filter(({ type }) => type === "chat").length;
  const others = messages.length - notes.length - lines;
  const parts = [
    play?.type === "move" && `your move “${scene ? moveLabel(scene, play) : play.move}”`,
    play?.type === "undo" && "your undo",
    notes.length > 0 && counted(new Set(notes).size, "note"),
    lines > 0 && `${counted(lines, "line")} of chat`,
    others > 0 && counted(others, "request"),
  ].filter((part) => part !== false);
  return parts.length > 0 ? `Not sent yet: ${listed(parts)}.` : "";
}

function turnStatus(live: StartedRoom, waiting: readonly number[], scene: Scene): [string, string] {
  const { room, position } = live;
  const roleOf = (seat: number) => scene.board.seatLabel?.(seat, scene.view) ?? `seat ${seat + 1}`;
  const mine = waiting.filter((seat) => position.seats.includes(seat));
  if (mine.length > 0) {
    return ["Your turn", position.seats.length > 1 ? listed(mine.map(roleOf)) : ""];
  }
  const lent = seatsWhere(room, standsInForMe);
  if (lent.length > 0 && position.seats.length === 0) {
    return ["An agent is playing for you", `${listed(holdersOf(room, lent))} has your seat.`];
  }
  if (waiting.length === 0) return ["Playing…", ""];
  const agents = waiting.every((seat) => room.seats[seat]?.kind === "agent");
  const watching = position.seats.length === 0 ? "You are watching." : "";
  if (agents && room.pace === "paused") return ["Paused", watching];
  const lone = room.seats.filter(({ kind }) => kind === "agent").length === 1;
  const names = listed(waiting.map((seat) => scene.setting.names[seat] ?? ""));
  const away = waiting.flatMap((seat) => {
    const holder = room.seats[seat];
    return holder?.kind === "person" && !holder.present ? holder : [];
  })[0];
  const absence = away && `${away.name} is away${away.gone ? "" : ", and keeps the seat for now"}.`;
  return [
    `Waiting for ${agents && lone && !room.fixed ? "the agent" : names}`,
    absence ?? watching,
  ];
}

/** A headline and its detail, for a game that is not over. */
export function statusOf(
  live: StartedRoom,
  waiting: readonly number[],
  scene: Scene,
): [string, string] {
  const unsent = unsentText(live, scene);
  if (!live.online) return ["Reconnecting…", unsent || "The game is safe, and goes on by itself."];
  if (live.late && live.unsent.play) return ["Sending…", unsent];
  const [headline, detail] = turnStatus(live, waiting, scene);
  const { continued } = live.room;
  const origin = continued === live.position.step ? `From move ${continued} of a replay.` : "";
  return [headline, unsent || detail || origin];
}

export function SeatButtons({ live, game }: { live: StartedRoom; game: GameDescription }) {
  const { room, position, send } = live;
  const [asking, setAsking] = useState(false);
  const lent = seatsWhere(room, standsInForMe);
  const takesPart = room.host || position.seats.length > 0 || lent.length > 0;
  const gone = seatsWhere(room, (holder) => holder.kind === "person" && holder.gone);
  // Whoever holds the game up comes first. Their other seats go with this one.
  const first = gone.find((seat) => position.waiting.includes(seat)) ?? gone[0];
  const [name] = holdersOf(room, first === undefined ? [] : [first]);
  const takeBack = () => {
    for (const seat of lent) send({ type: "sit", seat });
  };
  const handOver = () => {
    for (const seat of gone) {
      if (holdersOf(room, [seat])[0] === name) send({ type: "seat_agent", seat });
    }
  };
  useLayoutEffect(() => setAsking(false), [name]);
  return (
    <>
      {lent.length > 0 && (
        <Button label="Take back" class="button small primary" onClick={takeBack} />
      )}
      {name !== undefined && takesPart && (
        <Button label="Hand to an agent" class="button small" onClick={() => setAsking(true)} />
      )}
      {name !== undefined && asking && (
        <Confirm
          title={`Go on without ${name}?`}
          yes="Let the agent play"
          no="Keep waiting"
          onYes={handOver}
          onClose={() => setAsking(false)}
        >
          The agent “{shortName(game.companion)}” plays for {name}, who can take the seat back at
          any time. The log and the record show which moves it made.
        </Confirm>
      )}
    </>
  );
}

/** On a narrow page the bar sticks to the top, so whatever is scrolled to must stop below it. */
export function useRoomForBar(bar: RefObject<HTMLElement>): void {
  useLayoutEffect(() => {
    const { style } = document.documentElement;
    const observer = new ResizeObserver(() =>
      style.setProperty("--bar-height", `${bar.current?.offsetHeight ?? 0}px`),
    );
    if (bar.current) observer.observe(bar.current);
    return () => {
      observer.disconnect();
      style.removeProperty("--bar-height");
    };
  }, []);
}
