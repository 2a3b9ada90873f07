import "./home.css";
import { covers } from "kibitz:boards";
import { useRef, useState } from "preact/hooks";
import icon from "../icon.svg";
import {
  type Created,
  type GameDescription,
  type NewRoom,
  type RoomList,
  routes,
  type Site,
} from "../protocol";
import { FollowRealGame } from "../real_table/invitation";
import { createRoom, messageOf, request, requestAsMe, useLoaded } from "../site/api";
import { Layout } from "../site/layout";
import { Link, navigate, paths, useTitle } from "../site/router";
import { NameField } from "../site/settings";
import { stored } from "../site/storage";
import { Button } from "../ui/controls";
import { toast } from "../ui/toast";
import { sentence } from "../ui/words";
import { Rooms } from "./rooms";

function GameCard({ game }: { game: GameDescription }) {
  const [busy, setBusy] = useState(false);
  const open = (room: Omit<NewRoom, "name">) => async () => {
    setBusy(true);
    try {
      navigate(paths.room(await createRoom({ game: game.name, ...room })));
    } catch (error) {
      toast(sentence(messageOf(error)));
      setBusy(false);
    }
  };
  const cover = covers[game.name];
  return (
    <article class="game-card" aria-label={game.title} data-game={game.name}>
      <img class={cover ? "cover" : "cover missing"} src={cover ?? icon} alt="" />
      <div class="game-text">
        <h2>{game.title}</h2>
        <span class="chip">{game.cooperative ? "Cooperative" : "Competitive"}</span>
        <p class="muted">{sentence(game.summary)}</p>
      </div>
      <div class="game-buttons">
        <Button
          label={game.cooperative ? "Play with an agent" : "Play against an agent"}
          class="button primary"
          disabled={busy}
          onClick={open({ start: true })}
        />
        <Button label="Create a room" disabled={busy} onClick={open({})} />
        <Button
          label="Watch"
          title="Watch agents play"
          disabled={busy}
          onClick={open({ start: true, seats: [] })}
        />
      </div>
    </article>
  );
}

function Upload() {
  const input = useRef<HTMLInputElement>(null);
  const [problem, setProblem] = useState("");
  const send = async (file: File | undefined) => {
    if (!file) return;
    try {
      navigate(paths.replay((await requestAsMe<Created>(routes.replays, file)).id));
    } catch (error) {
      setProblem(`${file.name}: ${messageOf(error)}`);
      if (input.current) input.current.value = "";
    }
  };
  const drop = (event: DragEvent) => {
    event.preventDefault();
    void send(event.dataTransfer?.files[0]);
  };
  return (
    <section
      class="upload"
      aria-labelledby="upload"
      onDragOver={(event) => event.preventDefault()}
      onDrop={drop}
    >
      <div>
        <h2 id="upload">Review a game</h2>
        <p class="muted">
          Drop a record here, from Kibitz or another program, to step through it and see where it
          was won or lost.
        </p>
        <p class="problem" role="alert">
          {problem}
        </p>
      </div>
      <input ref={input} type="file" hidden onChange={(e) => send(e.currentTarget.files?.[0])} />
      <Button icon="upload" label="Upload a record" onClick={() => input.current?.click()} />
    </section>
  );
}

export function Home({ site }: { site: Site }) {
  useTitle("");
  const { value: rooms } = useLoaded(
    "rooms",
    () => (stored("token") ? requestAsMe<RoomList>(routes.rooms) : request<RoomList>(routes.rooms)),
    () => (document.hidden ? 20_000 : 4000),
  );
  const mine = rooms?.mine ?? [];
  const others = rooms?.open.filter((room) => !mine.some(({ id }) => id === room.id)) ?? [];
  const due = mine.find((room) => room.your_turn);
  const reminder = due && (
    <Link to={paths.room(due.id)} class="button small reminder">
      Your turn in {site.games.find(({ name }) => name === due.game)?.title}
    </Link>
  );
  return (
    <Layout tools={reminder}>
      <div class="hero">
        <div>
          <h1>Pull up a chair.</h1>
          <p class="muted">
            Play with friends and agents, ask what the agent would do, and look back at every move.
          </p>
        </div>
        <NameField live />
      </div>
      <div class="game-cards">
        {site.games.map((game) => (
          <GameCard key={game.name} game={game} />
        ))}
      </div>
      <FollowRealGame site={site} />
      <div class="room-lists">
        <Rooms title="My games" site={site} rooms={mine} mine>
          Your games wait for you here, in this browser.
        </Rooms>
        <Rooms title="Open rooms" site={site} rooms={others}>
          No open rooms just now. Create one and share its link.
        </Rooms>
      </div>
      <Upload />
    </Layout>
  );
}
