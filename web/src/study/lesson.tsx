// One page of the tutorial: the real board, with a move to make or something to look at.

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { BoardModule, Setting } from "../board";
import { useTitle } from "../site/router";
import { moveLabel } from "../table/choices";
import { Log } from "../table/log";
import { Stage, usePassingMemory } from "../table/stage";
import { useRoomForBar } from "../table/status";
import { stepOf, useTold } from "../table/steps";
import { Button } from "../ui/controls";
import { useAction } from "./frame";
import { Markdown } from "./markdown";
import type { Invitation, PageOf } from "./protocol";

interface LessonProps {
  invitation: Invitation;
  page: PageOf<"lesson">;
  board: BoardModule;
  /** The board reads views as text. */
  text: boolean;
  onDone(): Promise<void>;
}

/** What the participant must use to make the move, or failing that the board's list of moves. */
function controlFor(move: string, point: string): Element | undefined {
  const selectors = [
    `[data-move="${CSS.escape(move)}"]`,
    `[data-place="${CSS.escape(point)}"]`,
    '[aria-label="Moves"]',
  ];
  return selectors.flatMap((selector) => document.querySelector(`.board ${selector}`) ?? [])[0];
}

export function Lesson({ invitation, page, board, text, onDone }: LessonProps) {
  const { scene, move, point } = page;
  const { position } = scene;
  const view = text ? scene.view_text : position.view;
  const seat = position.seats[0] ?? 0;
  const notes = usePassingMemory();
  const { run, problem } = useAction();
  const [missed, setMissed] = useState(false);
  const words = useRef<HTMLElement>(null);
  useRoomForBar(words);
  useTitle("Tutorial");
  useEffect(() => {
    setMissed(false);
    // On a phone the words stand above the board.
    scrollTo(0, 0);
    if (move) controlFor(move, point)?.scrollIntoView({ block: "nearest" });
  }, [page.number]);

  const { setting, steps, legal, pointers } = useMemo(() => {
    const names = Array.from({ length: scene.seats }, (_, each) =>
      each === seat ? "Participant" : invitation.teammate,
    );
    return {
      setting: { options: scene.settings, names, seats: position.seats } satisfies Setting,
      steps: scene.log.map((entry) => stepOf(entry, scene.seats)),
      legal: names.map((_, each) => (move ? (position.legal[each] ?? []) : [])),
      pointers: point ? [{ place: point, by: "Look here" }] : [],
    };
  }, [page]);
  const { told, onTold } = useTold(steps);
  const onMove = (_seat: number, made: string) => (made === move ? run(onDone) : setMissed(true));

  return (
    <div class="table lesson" data-lesson={page.number}>
      <section
        ref={words}
        class={move ? "panel coach sticking" : "panel coach"}
        aria-label="Tutorial"
        aria-live="polite"
      >
        <h2>
          Tutorial, step {page.number} of {page.of}
        </h2>
        <Markdown text={page.text} />
        {missed && (
          <p class="problem">
            That is another move. This time, try:{" "}
            <b>{moveLabel({ board, setting, view }, { seat, move })}</b>
          </p>
        )}
        {problem}
        {move ? (
          <p class="chip">Make this move on the board</p>
        ) : (
          <Button label="Next" class="button primary" onClick={() => run(onDone)} />
        )}
      </section>
      <Stage
        {...setting}
        {...{ board, view, steps, legal, notes, pointers, onMove, onTold }}
        game={invitation.game.name}
        jumps={0}
        toAct={position.waiting}
        over={position.result !== null}
        advised={missed ? { seat, move } : null}
        evaluation={null}
      />
      <div class="side">
        <Log {...{ board, setting, view }} steps={told} />
      </div>
    </div>
  );
}
