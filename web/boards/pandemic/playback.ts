// Shows beats one after another, and keeps those since the last draw to be looked at again.

import { useEffect, useReducer, useRef } from "preact/hooks";
import { type Beat, beatsOf } from "./beats";
import type { Props } from "./view";

/** With more beats than this still to show when a step arrives, the board gives up on them. */
const LONGEST_BACKLOG = 14;
/** A step that follows a click or a key this closely was asked for, as in a replay. */
const PROMPT_MILLISECONDS = 150;

export interface Playback {
  /** What is shown in place of the present table. */
  beat: Beat | null;
  /** The beat stays until it is dismissed. */
  held: boolean;
  recap: Beat[];
  hold(beat: Beat): void;
  skip(): void;
}

export function usePlayback({ view, steps, fresh, reducedMotion }: Props): Playback {
  const [, redraw] = useReducer<number, void>((count) => count + 1, 0);
  const reel = useRef({
    step: -1,
    queue: [] as Beat[],
    recap: [] as Beat[],
    held: null as Beat | null,
    lastInput: -Infinity,
  }).current;

  // While rendering, so that the outcome never flashes up before its beats.
  if (reel.step !== steps.length) {
    const count = Math.max(fresh, 1);
    const eventful = steps.slice(-count).some(({ events }) => events.length > 0);
    const beats = beatsOf(view, steps, count);
    const asked = performance.now() - reel.lastInput < PROMPT_MILLISECONDS;
    if (fresh === 0 || reel.queue.length > LONGEST_BACKLOG) reel.queue = [];
    if (asked && eventful) reel.queue = [];
    // A hidden page's timers may run once a minute, and the turn's alerts wait for the last beat.
    if (document.hidden) reel.queue = [];
    else if (fresh > 0 && !reducedMotion) {
      const behind = reel.queue.length > 0;
      reel.queue = [...reel.queue, ...beats.filter(({ kind }) => behind || kind !== "move")];
    }
    const jumped = fresh === 0 && steps.length > reel.step;
    reel.recap = jumped ? [] : reel.recap.filter(({ step }) => step < steps.length);
    for (const beat of beats) {
      if (beat.kind === "draw") reel.recap = [];
      if (beat.kind !== "move") reel.recap.push(beat);
    }
    if (eventful) reel.held = null;
    reel.step = steps.length;
    reel.lastInput = -Infinity;
  }

  const [playing] = reel.queue;
  useEffect(() => {
    if (!playing) return;
    // The further the game has run ahead, the quicker the board catches up.
    const haste = 1 + reel.queue.filter(({ kind }) => kind === "move").length / 3;
    const timer = setTimeout(() => {
      reel.queue = document.hidden ? [] : reel.queue.filter((beat) => beat !== playing);
      redraw();
    }, playing.duration / haste);
    return () => clearTimeout(timer);
  }, [playing]);

  useEffect(() => {
    const note = ({ target }: Event) => {
      const typing = target instanceof HTMLInputElement && target.type === "text";
      if (!typing) reel.lastInput = performance.now();
    };
    const kinds = ["click", "keydown"];
    for (const kind of kinds) addEventListener(kind, note, true);
    return () => {
      for (const kind of kinds) removeEventListener(kind, note, true);
    };
  }, []);

  const show = (held: Beat | null) => {
    reel.queue = [];
    reel.held = held;
    redraw();
  };
  return {
    beat: reel.held ?? playing ?? null,
    held: reel.held !== null,
    recap: reel.recap.filter((beat) => beat === playing || !reel.queue.includes(beat)),
    hold: show,
    skip: () => show(null),
  };
}
