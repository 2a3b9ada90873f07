// A game that is played with real cards, for whoever enters it and for those who watch.

import "./real_table.css";
import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { BoardModule, Setting } from "../board";
import { CoachPanel, TrialNotice } from "../coach/coach_panel";
import { useCoach } from "../coach/use_coach";
import { type GameDescription, routes, type Site } from "../protocol";
import { ShareLink } from "../room/share";
import { Layout, Loading, Notice } from "../site/layout";
import { Link, paths, useTitle } from "../site/router";
import { HowToPlayButton, useBoard } from "../table/boards";
import { Log } from "../table/log";
import { verdictOf } from "../table/result";
import { Stage, usePassingMemory } from "../table/stage";
import { Button, DialogButton } from "../ui/controls";
import { sentence } from "../ui/words";
import { tablePaths } from "./protocol";
import { type KnownTable, type LiveTable, useTable } from "./use_table";

const ignore = () => {};

function PositionText({ text }: { text: string }) {
  const field = useRef<HTMLTextAreaElement>(null);
  const [copied, setCopied] = useState(false);
  if (!text) return <p>A position can be copied while a player is choosing an action.</p>;
  const copy = () => {
    field.current?.select();
    // The clipboard's own interface needs HTTPS, which a phone on a home network does not have.
    setCopied(document.execCommand("copy"));
  };
  return (
    <>
      <textarea ref={field} readOnly rows={9} aria-label="The position" value={text} />
      <Button label={copied ? "Copied" : "Copy the position"} onClick={copy} />
    </>
  );
}

function Instructions({ lines }: { lines: readonly string[] }) {
  if (lines.length === 0) return null;
  return (
    <section
      class="panel side-panel real-instructions"
      aria-label="On the real board"
      aria-live="polite"
    >
      <h2>On the real board</h2>
      <ol>
        {lines.map((line, index) => (
          <li key={index}>{line}</li>
        ))}
      </ol>
    </section>
  );
}

interface FollowedProps {
  id: string;
  live: LiveTable;
  table: KnownTable;
  game: GameDescription;
  board: BoardModule;
}

function Followed({ id, live, table, game, board }: FollowedProps) {
  const { view, steps, legal, question, result, serial, yours } = table;
  const setting: Setting = useMemo(
    () => ({
      options: table.settings,
      names: legal.map(() => ""),
      seats: yours ? [...legal.keys()] : [],
    }),
    [yours],
  );
  const notes = usePassingMemory();
  const [announced, onAnnounce] = useState<readonly number[] | null>(null);
  const mayAsk = legal.some((moves) => moves.length > 0);
  const coach = useCoach({
    ...live,
    steps,
    serial,
    mayAsk,
    rules: board.plans,
    seatCount: legal.length,
  });
  // The cards to tap are at the top, and the last move may have been made far below.
  useEffect(() => scrollTo(0, 0), [question === null]);

  const scene = { board, setting, view };
  const verdict = result && verdictOf(result, game, scene);
  const mover = board.seatLabel?.((announced ?? table.to_act)[0] ?? table.to_act[0] ?? 0, view);
  const headline = live.problem
    ? "Reconnecting…"
    : (verdict?.headline ?? question?.text ?? `${mover} to move`);
  const state = result ? "over" : live.busy || announced ? "waiting" : question ? "card" : "mine";
  const takeBack = coach.trial
    ? coach.stage.onUndo
    : table.entries > 0
      ? () => live.keep(table.undo_to)
      : undefined;
  const parts = board.realTable;
  return (
    <div class="table real-table" data-state={state} data-serial={serial} data-step={steps.length}>
      <div
        class={`status-bar ${live.problem ? "offline" : verdict?.won ? "won" : result ? "over" : "mine"}`}
      >
        <p role="status">
          <b>{headline}</b> <span>{verdict?.detail ?? (yours ? "" : "You are watching.")}</span>
          <TrialNotice coach={coach} />
        </p>
        <div class="row">
          {result && (
            <Link to={`${paths.replay(id)}?review`} class="button small primary">
              Review the game
            </Link>
          )}
          {yours && (
            <Button
              icon="undo"
              label="Take back"
              class="button small folding"
              disabled={!takeBack}
              onClick={takeBack}
            />
          )}
          {mayAsk && (
            <Button icon="advice" label="Advice" class="button small" onClick={coach.ask} />
          )}
        </div>
      </div>
      <div class="real-main">
        <Instructions lines={table.instructions} />
        {question && yours && parts && (
          <parts.Cards {...{ view, question }} onPick={(card) => live.add(`card ${card}`)} />
        )}
        <div class="real-board" hidden={question !== null && yours}>
          <Stage
            {...setting}
            {...{ board, view, steps, legal, notes, onAnnounce }}
            game={game.name}
            // The real board has moved already, so nothing is animated.
            jumps={serial}
            toAct={table.to_act}
            over={result !== null}
            advised={null}
            evaluation={null}
            pointers={[]}
            onMove={(_seat, move) => live.add(move)}
            onUndo={yours && table.entries > 0 ? () => live.keep(table.entries - 1) : undefined}
            onTold={ignore}
            {...coach.stage}
          />
        </div>
      </div>
      <div class="side">
        {!question && <CoachPanel coach={coach} mayAsk={mayAsk} />}
        {parts && !result && !question && <parts.Outlook view={view} />}
        <Log {...scene} steps={steps} />
      </div>
    </div>
  );
}

export function TablePage({ site, id }: { site: Site; id: string }) {
  const live = useTable(id);
  const { table } = live;
  const game = site.games.find(({ name }) => name === table?.game);
  const { value: board, error } = useBoard(game?.name);
  const title = game ? `${game.title} at a real table` : "";
  useTitle(title);
  const problem = error ?? (table ? null : live.problem);
  if (problem) return <Notice title="This game cannot be opened">{sentence(problem)}</Notice>;
  if (!table || !game || !board) return <Loading />;
  const tools = (
    <>
      <HowToPlayButton board={board} options={table.settings} summary={game.summary} />
      <DialogButton icon="link" label="Share" class="button quiet small folding">
        <div class="stack real-share">
          <p>Anyone with the link can watch.</p>
          <ShareLink link={(site.origin ?? location.origin) + tablePaths.table(id)} />
          <PositionText text={table.position} />
          <a class="button" href={routes.record(id)} download>
            Download the record
          </a>
        </div>
      </DialogButton>
    </>
  );
  return (
    <Layout title={title} tools={tools} wide>
      <Followed {...{ id, live, table, game, board }} />
    </Layout>
  );
}
