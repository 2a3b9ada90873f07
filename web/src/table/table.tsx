// A game in progress: the board, with all that a player or observer can do around it.

import type { ComponentChildren } from "preact";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { BoardModule, Memory, Setting } from "../board";
import { CoachPanel, TrialNotice } from "../coach/coach_panel";
import { useCoach } from "../coach/use_coach";
import type { GameDescription, Pace } from "../protocol";
import type { StartedRoom } from "../room/use_room";
import { Button, Segmented } from "../ui/controls";
import { toast } from "../ui/toast";
import { seatNames, shortName } from "../ui/words";
import { useTurnAlerts } from "./alerts";
import { Chat } from "./chat";
import { Choices, moveLabel } from "./choices";
import { handoverNotices, withHolders } from "./handovers";
import { Log } from "./log";
import { holderName, Players } from "./players";
import { PlaceMenu } from "./pointing";
import { verdictOf } from "./result";
import { Stage, usePassingMemory } from "./stage";
import { SeatButtons, statusOf, unsentText, useRoomForBar } from "./status";
import { useTold } from "./steps";

const NOTE_LENGTH = 500;
const paces: Record<Pace, string> = {
  paused: "Pause",
  slow: "Slow",
  normal: "Normal",
  fast: "Fast",
};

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

/** Someone who sees a move vanish should know why. */
function useUndoNotice({ undone, position }: StartedRoom, names: readonly string[]): void {
  useEffect(() => {
    const [first] = undone;
    const seat = first?.moves.findIndex((move) => move !== null) ?? -1;
    if (!first?.events.length || position.seats.includes(seat)) return;
    toast(`${names[seat]} took a move back.`);
  }, [undone]);
}

export function Table({ live, game, board, afterGame, children }: TableProps) {
  const { room, position, send } = live;
  const { serial, view, result } = position;
  const seatLabel = (seat: number) => board.seatLabel?.(seat, view);
  const setting: Setting = useMemo(
    () => ({
      options: room.settings,
      names: seatNames(room.seats.map(holderName), (seat) =>
        room.seats[seat]?.kind === "person" ? seatLabel(seat) : undefined,
      ),
      seats: position.seats,
    }),
    [room, position.seats.join()],
  );
  const steps = useMemo(
    () => withHolders(live.steps, room.handovers, setting.names),
    [live.steps, setting],
  );
  const sending = live.unsent.play?.message;
  // A quick answer should not make the board flicker. During a slow one it offers no second move.
  const held = sending !== undefined && live.late;
  const legal = useMemo(
    () => room.seats.map((_, seat) => (held ? [] : (position.legal[seat] ?? []))),
    [room.seats.length, position, held],
  );
  const chosen = room.seats.map((_, seat) =>
    sending?.type === "move" && sending.seat === seat
      ? sending.move
      : (position.committed[seat] ?? null),
  );
  const bar = useRef<HTMLDivElement>(null);
  useRoomForBar(bar);
  useUndoNotice(live, setting.names);
  const notes = useNotes(live);
  const [pointing, setPointing] = useState(false);
  const [picked, setPicked] = useState<{ move: string }>();
  const [announced, onAnnounce] = useState<readonly number[] | null>(null);
  const { told, onTold } = useTold(steps);
  const waiting = announced ?? position.waiting.filter((seat) => !held || chosen[seat] === null);

  const mySeat = position.waiting.find((seat) => position.seats.includes(seat));
  const myTurn = mySeat !== undefined;
  const seated = position.seats.length > 0;
  const called = waiting.some((seat) => position.seats.includes(seat));
  useTurnAlerts(game.title, called);

  // A study's participants hear single moves from their teammate.
  const plans = room.fixed ? undefined : board.plans;
  const coach = useCoach({
    ...{ steps, serial },
    rules: plans,
    seatCount: room.seats.length,
    mayAsk: myTurn,
    ask: (request) => myTurn && send({ type: "advise", seat: mySeat, ...request }),
    answer: live.advice,
  });
  const advice = myTurn && !plans && live.advice !== "asked" ? live.advice : null;
  const shown = advice?.choices.find(({ move }) => move === picked?.move) ?? advice?.choices[0];
  const advised = useMemo(
    () => (advice && shown ? { seat: advice.seat, move: shown.move } : null),
    [advice?.seat, shown?.move, picked],
  );
  const onMove = (seat: number, move: string) => send({ type: "move", serial, seat, move });
  const onPoint = (place: string) => {
    setPointing(false);
    if (!room.fixed) send({ type: "point", place });
  };
  const onUndo = position.may_undo && !held ? () => send({ type: "undo", serial }) : undefined;
  const undo = coach.trial ? coach.stage.onUndo : onUndo;
  const ask = () => {
    setPicked(undefined);
    if (plans) coach.ask();
    else if (myTurn) send({ type: "advise", seat: mySeat });
  };

  const scene = { board, setting, view };
  const verdict = result && !announced ? verdictOf(result, game, scene) : null;
  const [headline, detail] = verdict
    ? [verdict.headline, `${verdict.detail} ${unsentText(live)}`.trim()]
    : statusOf(live, waiting, scene);
  const stateFor = (mine: boolean) => (!live.online ? "offline" : mine ? "mine" : "waiting");
  const state = result ? "over" : stateFor(myTurn && !sending);
  const mood = result && !announced ? "over" : stateFor(called);
  const mayPace = !room.fixed && !result && (room.host || seated);
  const tool = "button small folding";

  return (
    <div class="table" data-state={state} data-serial={serial} data-step={position.step}>
      <div ref={bar} class={`status-bar ${verdict?.won ? "won" : mood}`}>
        <p role="status">
          <b>{headline}</b> <span>{detail}</span>
          <TrialNotice coach={coach} />
          {coach.advice && !coach.trial && (
            <a class="advice-link" href="#advice">
              See the plan
            </a>
          )}
          {advised && (
            <a class="advice-link" href="#advice">
              {moveLabel(scene, advised)}
            </a>
          )}
        </p>
        <div class="row wrap">
          {verdict && afterGame}
          {!result && !room.fixed && <SeatButtons live={live} game={game} />}
          {!result && seated && game.undo && (
            <Button
              icon="undo"
              label="Undo"
              class={tool}
              disabled={!undo || (position.only_passed && !coach.trial)}
              onClick={undo}
            />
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
              disabled={!myTurn || !live.online}
              onClick={advice || live.advice === "asked" ? undefined : ask}
            />
          )}
        </div>
        {pointing && !result && <PlaceMenu onPoint={onPoint} />}
      </div>

      <Stage
        {...setting}
        {...{ board, view, steps, legal, chosen, notes, pointing }}
        {...{ onMove, onPoint, onUndo, onAnnounce, onTold }}
        game={game.name}
        jumps={live.jumps}
        toAct={position.waiting}
        over={result !== null}
        advised={advised}
        evaluation={null}
        pointers={live.pointers}
        {...coach.stage}
      />

      <div class="side">
        <CoachPanel coach={coach} mayAsk={myTurn} />
        {myTurn && !plans && live.advice && (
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
                  onShow={(move) => setPicked({ move })}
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
        <Log
          {...scene}
          steps={told}
          notices={handoverNotices(room.handovers.filter(({ step }) => step >= steps.length))}
        />
        {!room.fixed && <Chat live={live} />}
      </div>
    </div>
  );
}
