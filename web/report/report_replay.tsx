import { useMemo, useState } from "preact/hooks";
import { Viewer } from "../src/replay/viewer";
import { HowToPlayButton, useBoard } from "../src/table/boards";
import { stepOf } from "../src/table/steps";
import { Icon } from "../src/ui/icon";
import type { BotLog, StoredGame } from "./stored_game";

/** What the bot last wrote up to the choice of the move that is about to be made. */
function BotLogPanel({ log, stored, at }: { log: BotLog; stored: StoredGame; at: number }) {
  const written = Object.keys(log.parts).map(Number);
  const step = written.findLast((each) => each <= at);
  const turn = step === undefined ? undefined : stored.log[step]?.turn;
  const when = step === undefined ? "" : turn === undefined ? ", at the end" : `, turn ${turn}`;
  const title = `Log of ${stored.players[log.seat]}${when}`;
  return (
    <div class="panel side-panel bot-log">
      <h2>{title}</h2>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <section aria-label={title} tabIndex={0}>
        {step === undefined ? <p class="muted">Nothing yet.</p> : <pre>{log.parts[step]}</pre>}
      </section>
    </div>
  );
}

export function ReportReplay({ stored }: { stored: StoredGame }) {
  const { game, players: names, settings: options, result } = stored;
  const [at, setAt] = useState(0);
  const { value: board } = useBoard(game.name);
  const steps = useMemo(() => stored.log.map((entry) => stepOf(entry, names.length)), [stored]);
  const setting = useMemo(() => ({ options, names, seats: [...names.keys()] }), [stored]);
  const frame = stored.frames[at];
  if (!board || !frame) return null;
  return (
    <div class="page wide">
      <header class="top-bar">
        <a class="button small" href="#games-to-replay">
          <Icon name="back" />
          Report
        </a>
        <h1>{stored.title}</h1>
        <div class="top-tools">
          <HowToPlayButton board={board} options={options} />
        </div>
      </header>
      <main>
        <Viewer {...{ game, board, setting, steps, result, at }} shown={{ at, frame }} onGo={setAt}>
          {stored.bot_logs.map((log) => (
            <BotLogPanel key={log.seat} {...{ log, stored, at }} />
          ))}
        </Viewer>
      </main>
    </div>
  );
}
