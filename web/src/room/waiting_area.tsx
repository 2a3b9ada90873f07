import "./room.css";
import { useLayoutEffect, useState } from "preact/hooks";
import type { GameDescription, Room, SeatHolder } from "../protocol";
import { useTitle } from "../site/router";
import { stored } from "../site/storage";
import { AgentMenu } from "../table/agent_menu";
import { Chat } from "../table/chat";
import { Observers, SeatName } from "../table/players";
import { unsentText } from "../table/status";
import { Button, Check, Confirm } from "../ui/controls";
import { counted, firstSentence, inWords, listed } from "../ui/words";
import { OptionsForm } from "./options_form";
import { ShareLink } from "./share";
import { type RoomOptions, useOptions } from "./use_options";
import type { LiveRoom } from "./use_room";

interface WaitingAreaProps {
  live: LiveRoom;
  room: Room;
  game: GameDescription;
  link: string;
}

function Seat(props: WaitingAreaProps & { holder: SeatHolder; seat: number }) {
  const { live, room, game, holder, seat } = props;
  const mine = holder.kind === "person" && holder.you;
  const agent = game.agents.find(({ spec }) => holder.kind === "agent" && spec === holder.name);
  return (
    <li class={holder.kind === "empty" ? "seat empty" : "seat"} aria-label={`Seat ${seat + 1}`}>
      <SeatName holder={holder} seat={seat} detail={agent && firstSentence(agent.summary)} />
      <div class="row">
        {holder.kind === "empty" && (
          <Button
            label="Sit here"
            class={room.host ? "button small" : "button small primary"}
            onClick={() => live.send({ type: "sit", seat })}
          />
        )}
        {holder.kind === "empty" && room.host && (
          <AgentMenu
            room={room.id}
            game={game}
            label="Add an agent"
            onChoose={(spec) => live.send({ type: "seat_agent", seat, agent: spec })}
          />
        )}
        {holder.kind !== "empty" && (mine || room.host) && (
          <Button
            label={mine ? "Stand up" : "Remove"}
            class="button small"
            onClick={() => live.send({ type: "stand", seat })}
          />
        )}
      </div>
    </li>
  );
}

/** Those in the room without a seat, other than the viewer. */
function othersStanding({ seats, observers }: Room): string[] {
  const seated = seats.some((holder) => holder.kind === "person" && holder.you);
  const me = seated ? -1 : Math.max(observers.indexOf(stored("name").trim()), 0);
  return observers.filter((_, i) => i !== me);
}

function StartButton({ live, room, form }: WaitingAreaProps & { form: RoomOptions }) {
  const [asked, setAsked] = useState<string[] | null>(null);
  const empty = room.seats.filter(({ kind }) => kind === "empty").length;
  const standing = empty > 0 ? othersStanding(room) : [];
  // A friend who is reloading is away for a moment, so only taking a seat ends the question.
  const names = standing.length > 0 ? standing : (asked ?? []);
  useLayoutEffect(() => setAsked(null), [empty]);
  const start = () => live.send({ type: "start" });
  const press = async () => {
    if (!(await form.accepted())) {
      const refusal = document.querySelector(".refusal");
      refusal?.closest("details")?.setAttribute("open", "");
      refusal?.scrollIntoView({ block: "center" });
    } else if (standing.length > 0) setAsked(standing);
    else start();
  };
  return (
    <>
      <Button label="Start the game" class="button primary" onClick={press} />
      {asked && (
        <Confirm
          title={`Start without ${listed(names)}?`}
          yes="Start with an agent"
          no="Wait"
          onYes={start}
          onClose={() => setAsked(null)}
        >
          {listed(names)} {names.length > 1 ? "are" : "is"} here without a seat. An agent would take
          each empty seat for the whole game.
        </Confirm>
      )}
    </>
  );
}

export function WaitingArea(props: WaitingAreaProps) {
  const { live, room, game, link } = props;
  useTitle(`${game.title} room`);
  const form = useOptions(live, room);
  const refused = Object.keys(form.refusals).map((name) => `“${inWords(name)}”`);
  const empty = room.seats.filter(({ kind }) => kind === "empty").length;
  return (
    <div class="waiting-area">
      <div class="stack">
        <section class="panel stack" aria-labelledby="seats">
          <h2 id="seats">Seats</h2>
          {room.continued !== null && (
            <p class="muted">This game goes on from move {room.continued} of a replay.</p>
          )}
          <ul class="seats">
            {room.seats.map((holder, seat) => (
              <Seat key={seat} {...props} holder={holder} seat={seat} />
            ))}
          </ul>
          <Observers names={room.observers} />
          <div class="start" role="status">
            {room.host && <StartButton {...props} form={form} />}
            {refused.length > 0 && (
              <span class="problem">
                The game cannot start until {listed(refused)} is mended or changed back.
              </span>
            )}
            <span class="muted">
              {!live.online && "Reconnecting… "}
              {unsentText(live)} {!room.host && "The host starts the game. "}
              {empty > 0 && `An agent takes ${empty > 1 ? "each" : "the"} empty seat. `}
              {empty > 0 && game.many_seats && "You may hold several seats."}
              {empty === 0 && `All ${counted(room.seats.length, "seat")} are taken.`}
            </span>
          </div>
        </section>
        <section class="panel stack" aria-labelledby="invite">
          <h2 id="invite">Invite friends</h2>
          <ShareLink link={link} />
        </section>
        <Chat live={live} />
      </div>
      <section class="panel stack options" aria-labelledby="options">
        <h2 id="options">Options</h2>
        <OptionsForm options={game.options} room={room} form={form} />
        <fieldset class="option-fields room-rules" disabled={!room.host}>
          <Check
            label="Allow advice"
            help="Players may ask what the agent would do."
            checked={room.advice}
            onChange={(advice) => live.send({ type: "configure", advice })}
          />
          {game.meanings && (
            <Check
              label="Explain hints"
              help="The agent says what each of its hints means, and the card is marked."
              checked={room.meanings}
              onChange={(meanings) => live.send({ type: "configure", meanings })}
            />
          )}
          <Check
            label="List this room"
            help="It is shown on the home page."
            checked={room.listed}
            onChange={(listed) => live.send({ type: "configure", listed })}
          />
        </fieldset>
      </section>
    </div>
  );
}
