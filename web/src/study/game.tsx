// One game of a study, at the site's own table.

import { useEffect } from "preact/hooks";
import type { BoardModule } from "../board";
import type { ChatLine, GameDescription } from "../protocol";
import { useRoom } from "../room/use_room";
import { Table } from "../table/table";
import { Button } from "../ui/controls";
import { sentence } from "../ui/words";
import { Sheet, useAction } from "./frame";
import type { Invitation, PageOf } from "./protocol";

const LINES_SHOWN = 2;

function Words({ name, lines }: { name: string; lines: readonly ChatLine[] }) {
  return (
    <section class="panel side-panel words" aria-label={`What ${name} says`}>
      <h2>{name} says</h2>
      <div aria-live="polite">
        {lines.length === 0 && <p class="muted">Nothing yet.</p>}
        {lines.slice(-LINES_SHOWN).map(({ text, time }) => (
          <p key={`${time} ${text}`}>{text}</p>
        ))}
      </div>
    </section>
  );
}

interface GameProps {
  invitation: Invitation;
  page: PageOf<"game">;
  token: string;
  board: BoardModule;
  text: boolean;
  onSettings(settings: Record<string, string>): void;
  onDone(): Promise<void>;
}

export function Game({ invitation, page, token, board, text, onSettings, onDone }: GameProps) {
  const live = useRoom(page.room, { token, name: "Participant", text });
  const { room, position } = live;
  const { run, problem } = useAction();
  useEffect(() => {
    if (room) onSettings(room.settings);
  }, [room?.id]);
  if (live.refusal) {
    return <Sheet heading="This game cannot be opened">{sentence(live.refusal)}</Sheet>;
  }
  if (!room || !position) return <p class="loading">Setting up the game…</p>;
  const game: GameDescription = {
    ...invitation.game,
    cooperative: true,
    many_seats: false,
    options: [],
    agents: [],
    companion: "",
    formats: [],
  };
  const afterGame = (
    <>
      {problem}
      <Button label="Continue" class="button small primary" onClick={() => run(onDone)} />
    </>
  );
  return (
    <Table live={{ ...live, room, position }} {...{ game, board, afterGame }}>
      {page.explains && <Words name={invitation.teammate} lines={live.chat} />}
    </Table>
  );
}
