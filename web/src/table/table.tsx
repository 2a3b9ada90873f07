// A game in progress: the board, with all that a player or observer can do around it.

import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { BoardModule, Memory, Setting } from "../board";
import type { GameDescription, Pace, Position, Room } from "../protocol";
import type { LiveRoom } from "../room/use_room";
import { Button, Segmented } from "../ui/controls";
import { listed, seatNames, shortName } from "../ui/words";
import { useTurnAlerts } from "./alerts";
import { Chat } from "./chat";
import { Choices, moveLabel, type Scene } from "./choices";
import { Log } from "./log";
import { holderName, Players } from "./players";
import { PlaceMenu } from "./pointing";
import { verdictOf } from "./result";
import { Stage, usePassingMemory } from "./stage";
import { useTold } from "./steps";

const NOTE_LENGTH = 500;
const paces: Record<Pace, string> = {
  paused: "Pause",
  slow: "Slow",
  normal: "Normal",
  fast: "Fast",
};

export type StartedRoom = LiveRoom & { room: Room; position: Position };

export interface TableProps {
  live: StartedRoom;
  game: GameDescription;
  board: BoardModule;
  /** Buttons to show beside the result. */
  afterGame?: ComponentChildren;
  /** Panels to show under the players. */
  children?: ComponentChildren;
}

/** A player's notes are kept by the server; an observer's last as long as the page. */
function useNotes({ position, notes, send }: StartedRoom): Memory {
  const passing = usePassingMemory();
  const seat = position.seats[0];
  if (seat === undefined) return passing;
  return {
    values: notes[seat] ?? passing.values,
    set: (key, text) => send({ type: "note", seat, key, text: text.slice(0, NOTE_LENGTH) }),
  };
}

function statusOf(
  live: StartedRoom,
  waiting: readonly number[],
  { board, setting, view }: Scene,
): [string, string] {
  const { room, position } = live;
  const nameOf = (seat: number) => setting.names[seat] ?? "";
  const roleOf = (seat: number) => board.seatLabel?.(seat, view) ?? `seat ${seat + 1}`;
  if (!live.online) return ["Reconnecting…", "The game is safe, and goes on by itself."];
  if (waiting.length === 0) return ["Playing…", ""];
  const mine = waiting.filter((seat) => position.seats.includes(seat));
  if (mine.length > 0)
    return ["Your turn", position.seats.length > 1 ? listed(mine.map(roleOf)) : ""];
  const names = listed(waiting.map(nameOf));
  const agents = waiting.every((seat) => room.seats[seat]?.kind === "agent");
  const watching = position.seats.length === 0 ? "You are watching." : "";
  if (agents && room.pace === "paused") return ["Paused", watching];
  const lone = room.seats.filter(({ kind }) => kind === "agent").length === 1;
  return [`Waiting for ${agents && lone && !room.fixed ? "the agent" : names}`, watching];
}

export function Table({ live, game, board, afterGame, children }: TableProps) {
  const { room, position, steps, send } = live;
  const { serial, view, result } = position;
  const setting: Setting = useMemo(
    () => ({
      options: room.settings,
      names: seatNames(room.seats.map(holderName)),
      seats: position.seats,
    }),
    [room, position.seats.join()],
  );
  const legal = useMemo(
    () => room.seats.map((_, seat) => position.legal[seat] ?? []),
    [room.seats.length, position],
  );
  const notes = useNotes(live);
  const [pointing, setPointing] = useState(false);
  const [picked, setPicked] = useState<string>();
  const [announced, onAnnounce] = useState<readonly number[] | null>(null);
  const { told, onTold } = useTold(steps);
  const waiting = announced ?? position.waiting;

  const mySeat = position.waiting.find((seat) => position.seats.includes(seat));
  const myTurn = mySeat !== undefined;
  const seated = position.seats.length > 0;
  const called = waiting.some((seat) => position.seats.includes(seat));
  useTurnAlerts(game.title, called);

  const advice = myTurn && live.advice !== "asked" ? live.advice : null;
  const shown = advice?.choices.find(({ move }) => move === picked) ?? advice?.choices[0];
  const advised = advice && shown ? { seat: advice.seat, move: shown.move } : null;
  const onMove = (seat: number, move: string) => send({ type: "move", serial, seat, move });
  const onPoint = (place: string) => {
    setPointing(false);
    if (!room.fixed) send({ type: "point", place });
  };
  const onUndo = position.may_undo ? () => send({ type: "undo", serial }) : undefined;
  const ask = () => {
    setPicked(undefined);
    if (myTurn) send({ type: "advise", seat: mySeat });
  };

  const seatLabel = (seat: number) => board.seatLabel?.(seat, view);
  const scene = { board, setting, view };
  const verdict = result && !announced ? verdictOf(result, game, scene) : null;
  const [headline, detail] = verdict
    ? [verdict.headline, verdict.detail]
    : statusOf(live, waiting, scene);
  const state = result ? "over" : !live.online ? "offline" : myTurn ? "mine" : "waiting";
  const mood = announced && live.online ? (called ? "mine" : "waiting") : state;
  const mayPace = !room.fixed && !result && (room.host || seated);
  const tool = "button small folding";

  return (
    <div class="table" data-state={state} data-serial={serial} data-step={position.step}>
      <div class={`status-bar ${verdict?.won ? "won" : mood}`}>
        <p role="status">
          <b>{headline}</b> <span>{detail}</span>
          {advised && (
            <a class="advice-link" href="#advice">
              {moveLabel(scene, advised)}
            </a>
          )}
        </p>
        <div class="row wrap">
          {verdict && afterGame}
          {!result && seated && game.undo && (
            <Button icon="undo" label="Undo" class={tool} disabled={!onUndo} onClick={onUndo} />
          )}
          {!result && !room.fixed && (
            <Button
              icon="point"
              label="Point"
              title="Show everyone a place on the board (or Alt-click it)"
              class={tool}
              aria-pressed={pointing}
              onClick={() => setPointing(!pointing)}
            />
          )}
          {!result && seated && room.advice && (
            <Button
              icon="advice"
              label={room.fixed ? "Ask for a suggestion" : "What would the agent do?"}
              class={tool}
              disabled={!myTurn}
              onClick={live.advice ? undefined : ask}
            />
          )}
        </div>
        {pointing && !result && <PlaceMenu onPoint={onPoint} />}
      </div>

      <Stage
        {...setting}
        {...{ board, view, steps, legal, notes, pointing }}
        {...{ onMove, onPoint, onUndo, onAnnounce, onTold }}
        game={game.name}
        jumps={live.jumps}
        toAct={position.waiting}
        over={result !== null}
        advised={advised}
        evaluation={null}
        pointers={live.pointers}
      />

      <div class="side">
        {myTurn && live.advice && (
          <section id="advice" class="panel advice" aria-label="Advice" aria-live="polite">
            <h2>
              {room.fixed
                ? `Suggestion${advice ? "" : " on its way…"}`
                : advice
                  ? `Advice from the agent “${shortName(advice.agent)}”`
                  : "The agent is thinking…"}
            </h2>
            {advice && shown && (
              <>
                <Choices
                  {...scene}
                  seat={advice.seat}
                  choices={advice.choices}
                  shown={shown.move}
                  onShow={setPicked}
                />
                <Button
                  label="Play this move"
                  class="button small"
                  onClick={() => onMove(advice.seat, shown.move)}
                />
              </>
            )}
          </section>
        )}
        <Players
          {...{ room, game, seatLabel, send }}
          names={setting.names}
          waiting={[...waiting]}
          takesPart={room.host || seated}
        />
        {mayPace && room.seats.some(({ kind }) => kind === "agent") && (
          <div class="pace">
            <span class="muted">Agents</span>
            <Segmented
              label="The agents' pace"
              choices={paces}
              value={room.pace}
              onChange={(pace) => send({ type: "pace", pace })}
            />
          </div>
        )}
        {children}
        <Log {...scene} steps={told} />
        {!room.fixed && <Chat lines={live.chat} onSend={(text) => send({ type: "chat", text })} />}
      </div>
    </div>
  );
}
