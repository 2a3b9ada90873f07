import "./room.css";
import type { GameDescription, Room, SeatHolder } from "../protocol";
import { useTitle } from "../site/router";
import { Chat } from "../table/chat";
import { AgentMenu, Observers, SeatName } from "../table/players";
import { Button, Check } from "../ui/controls";
import { counted, firstSentence } from "../ui/words";
import { OptionsForm } from "./options_form";
import { ShareLink } from "./share";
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

export function WaitingArea(props: WaitingAreaProps) {
  const { live, room, game, link } = props;
  useTitle(`${game.title} room`);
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
            {room.host && (
              <Button
                label="Start the game"
                class="button primary"
                onClick={() => live.send({ type: "start" })}
              />
            )}
            <span class="muted">
              {!live.online && "Reconnecting… "}
              {!room.host && "The host starts the game. "}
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
        <Chat lines={live.chat} onSend={(text) => live.send({ type: "chat", text })} />
      </div>
      <section class="panel stack options" aria-labelledby="options">
        <h2 id="options">Options</h2>
        <OptionsForm
          options={game.options}
          settings={room.settings}
          chosen={room.chosen}
          disabled={!room.host || room.continued !== null}
          onChange={(settings) => live.send({ type: "configure", settings })}
        />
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
