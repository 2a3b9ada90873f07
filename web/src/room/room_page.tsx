import { useEffect, useState } from "preact/hooks";
import type { Site } from "../protocol";
import { ensureName, token, useLoaded } from "../site/api";
import { Layout, Loading, Notice } from "../site/layout";
import { Link, paths, useTitle } from "../site/router";
import { NameField } from "../site/settings";
import { stored, useStored } from "../site/storage";
import { HowToPlayButton, useBoard, wantsText } from "../table/boards";
import { Table } from "../table/table";
import { Button } from "../ui/controls";
import { sentence } from "../ui/words";
import { RematchButtons } from "./rematch";
import { ShareButton } from "./share";
import { useRoom } from "./use_room";
import { WaitingArea } from "./waiting_area";

/** Shows the host that someone has followed the link, and is still typing a name. */
function Arrival({ id, myToken }: { id: string; myToken: string }) {
  useRoom(id, { token: myToken, name: "Someone new", text: true });
  return null;
}

function NameForm({ onDone }: { onDone(): void }) {
  useTitle("Join a room");
  const submit = (event: Event) => {
    event.preventDefault();
    ensureName();
    onDone();
  };
  return (
    <Layout>
      <form class="panel notice" onSubmit={submit}>
        <h1>You are invited</h1>
        <p class="muted">What should the others call you?</p>
        <NameField live />
        <Button type="submit" label="Enter the room" class="button primary" />
      </form>
    </Layout>
  );
}

function JoinedRoom({ site, id, myToken }: { site: Site; id: string; myToken: string }) {
  const [name] = useStored("name");
  const [plain] = useStored("plain");
  // Only the room can say which game it holds, and so whether its board reads text.
  const [gameName, setGameName] = useState<string>();
  const text = wantsText(gameName, plain === "on");
  const live = useRoom(id, { token: myToken, name: name.trim(), text });
  const { room, position } = live;
  useEffect(() => setGameName(room?.game), [room?.game]);
  const { value: board, error } = useBoard(room?.game, typeof position?.view === "string" || text);
  const game = site.games.find((each) => each.name === room?.game);

  const problem = live.refusal ?? error;
  if (problem) return <Notice title="This room cannot be opened">{sentence(problem)}</Notice>;
  if (!room || !game || !board) return <Loading text="Joining the room…" />;
  const link = new URL(paths.room(id), site.origin ?? location.origin).href;
  const tools = (
    <>
      <HowToPlayButton board={board} options={room.settings} summary={game.summary} />
      {position && <ShareButton link={link} />}
    </>
  );
  return (
    <Layout title={game.title} tools={tools} wide={room.phase !== "waiting"}>
      {position ? (
        <Table
          live={{ ...live, room, position }}
          game={game}
          board={board}
          afterGame={
            <>
              <Link to={paths.replay(id)} class="button small">
                Replay and review
              </Link>
              <RematchButtons live={live} room={room} />
            </>
          }
        />
      ) : (
        room.phase === "waiting" && <WaitingArea live={live} room={room} game={game} link={link} />
      )}
    </Layout>
  );
}

export function RoomPage({ site, id }: { site: Site; id: string }) {
  const [named, setNamed] = useState(stored("name").trim() !== "");
  const { value, error } = useLoaded("token", token);
  if (!named) {
    return (
      <>
        <NameForm onDone={() => setNamed(true)} />
        {value && <Arrival id={id} myToken={value} />}
      </>
    );
  }
  if (error) return <Notice title="This room cannot be opened">{sentence(error)}</Notice>;
  return value ? <JoinedRoom site={site} id={id} myToken={value} /> : <Loading />;
}
