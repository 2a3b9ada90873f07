// Stepping through a game. The site and the reports both use this, each with its own frames.

import "./replay.css";
import type { ComponentChildren } from "preact";
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { BoardModule, SeatMove, Setting, Sketch } from "../board";
import type { Frame, Result } from "../protocol";
import { Log } from "../table/log";
import { type Scoring, verdictOf } from "../table/result";
import { Stage, usePassingMemory } from "../table/stage";
import { type LoggedStep, useTold } from "../table/steps";
import { Button } from "../ui/controls";
import type { IconName } from "../ui/icon";
import { listed } from "../ui/words";

/** Playing by itself, a replay takes about this long, within the bounds for one step. */
const WHOLE_GAME_MS = 90_000;
const STEP_MS = { least: 50, most: 900 };

const nobody: never[] = [];
const ignore = () => {};

export interface ViewerProps {
  game: Scoring & { name: string };
  board: BoardModule;
  setting: Setting;
  steps: readonly LoggedStep[];
  result: Result | null;
  /** The number of steps that the reader has asked to see. */
  at: number;
  onGo(at: number): void;
  /** It may lag behind `at` while frames are loading. */
  shown: { at: number; frame: Frame };
  advised?: SeatMove | null;
  sketch?: Sketch | undefined;
  evaluation?: readonly number[] | null;
  /** Panels to show above the log. */
  children?: ComponentChildren;
}

/**
 * Left, Right, Home and End step through the game, unless a field or the board has a use for them.
 * A menu does not get them: "Seen by" would move on to another seat, and show a hidden hand.
 */
function useStepKeys(at: number, last: number, go: (at: number) => void) {
  // At once, or a quick second key would count from the old step.
  useLayoutEffect(() => {
    const targets: Record<string, number> = {
      ArrowLeft: at - 1,
      ArrowRight: at + 1,
      Home: 0,
      End: last,
    };
    const onKey = (event: KeyboardEvent) => {
      const target = targets[event.key];
      const taken = event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey;
      const busy = (event.target as Element).closest("input, textarea, dialog");
      if (target === undefined || taken || busy) return;
      event.preventDefault();
      go(target);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}

export function Viewer(props: ViewerProps) {
  const { game, board, setting, steps, result, at, onGo, shown } = props;
  const { view, to_act: toAct } = shown.frame;
  const last = steps.length;
  const [playing, setPlaying] = useState(false);
  const notes = usePassingMemory();
  const past = useMemo(() => steps.slice(0, shown.at), [steps, shown.at]);
  const { told, onTold } = useTold(past);
  const legal = useMemo(() => setting.names.map(() => nobody), [setting.names]);

  // Only a single step forward is animated.
  const trail = useRef({ at: shown.at, jumps: 0 });
  const stride = shown.at - trail.current.at;
  trail.current = { at: shown.at, jumps: trail.current.jumps + (stride < 0 || stride > 1 ? 1 : 0) };

  const go = (target: number) => {
    setPlaying(false);
    onGo(Math.max(0, Math.min(last, target)));
  };
  useStepKeys(at, last, go);
  useEffect(() => {
    if (at >= last) setPlaying(false);
    if (!playing || at >= last || shown.at !== at) return;
    const delay = Math.max(STEP_MS.least, Math.min(STEP_MS.most, WHOLE_GAME_MS / last));
    const timer = setTimeout(() => onGo(at + 1), delay);
    return () => clearTimeout(timer);
  }, [playing, at, last, shown.at]);
  const togglePlaying = () => {
    if (at >= last) onGo(0);
    setPlaying(!playing);
  };

  const over = shown.at === last && result !== null;
  const verdict =
    over && verdictOf(result, game, { board, setting: { ...setting, seats: nobody }, view });
  const turn = (steps[shown.at] ?? steps.at(-1))?.turn ?? 1;
  const movers = listed([...new Set(toAct.map((seat) => setting.names[seat] ?? ""))]);
  const control = (icon: IconName, label: string, onClick: () => void) => (
    <Button {...{ icon, label, onClick }} title={label} class="button small icon-only" />
  );
  return (
    <div class="table" data-step={shown.at}>
      <div class="status-bar transport">
        <div class="row">
          {control("first", "To the start", () => go(0))}
          {control("back", "Previous move", () => go(at - 1))}
          {control(playing ? "pause" : "play", playing ? "Pause" : "Play", togglePlaying)}
          {control("forward", "Next move", () => go(at + 1))}
          {control("last", "To the end", () => go(last))}
        </div>
        <input
          type="range"
          aria-label="Move"
          aria-valuetext={`${at} of ${last}`}
          max={last}
          value={at}
          onInput={(event) => go(event.currentTarget.valueAsNumber)}
        />
        <p role={playing ? undefined : "status"}>
          <b>{verdict ? verdict.headline : `Turn ${turn}`}</b>{" "}
          <span>{verdict ? verdict.detail : movers && `${movers} to move`}</span>
        </p>
      </div>
      <Stage
        {...setting}
        {...{ board, view, toAct, over, legal, notes, onTold }}
        game={game.name}
        steps={past}
        jumps={trail.current.jumps}
        advised={props.advised ?? null}
        sketch={props.sketch}
        evaluation={props.evaluation ?? null}
        pointers={nobody}
        onMove={ignore}
      />
      <div class="side">
        {props.children}
        <Log {...{ board, setting, view }} steps={told} onSelect={go} />
      </div>
    </div>
  );
}
