// Telling someone who is looking elsewhere that it is their turn.

import { useEffect, useRef, useState } from "preact/hooks";
import { useTitle } from "../site/router";
import { stored } from "../site/storage";
import { notify } from "./notifications";

/** A board may answer some decisions by itself, and those deserve no alert. */
const SETTLE_MS = 600;
/** Nor does a turn that comes straight back to someone who is watching. */
const QUICK_REPLY_MS = 2000;

let audio: AudioContext | undefined;

export function chime(): void {
  // Browsers refuse sound until the page has been used.
  if (!navigator.userActivation.hasBeenActive) return;
  audio ??= new AudioContext();
  void audio.resume();
  for (const [i, frequency] of [659, 880].entries()) {
    const start = audio.currentTime + i * 0.12;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setTargetAtTime(0.18, start, 0.005);
    volume.gain.setTargetAtTime(0, start + 0.03, 0.1);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.7);
  }
}

const away = () => document.hidden || !document.hasFocus();

export function useTurnAlerts(game: string, myTurn: boolean): void {
  useTitle(myTurn ? `● Your turn · ${game}` : game);
  const [path] = useState(location.pathname + location.search);

  // A notification is stale once the player is back, and so is one that an earlier page has left.
  useEffect(() => {
    const dismiss = () => away() || notify(path, null);
    notify(path, null);
    addEventListener("focus", dismiss);
    document.addEventListener("visibilitychange", dismiss);
    return () => {
      removeEventListener("focus", dismiss);
      document.removeEventListener("visibilitychange", dismiss);
    };
  }, []);

  const waitingSince = useRef<number | null>(null);
  useEffect(() => {
    if (!myTurn) {
      waitingSince.current ??= performance.now();
      return;
    }
    const waited = performance.now() - (waitingSince.current ?? Infinity);
    const timer = setTimeout(() => {
      if (stored("sound") !== "off" && (away() || waited > QUICK_REPLY_MS)) chime();
      if (away()) notify(path, `It is your turn in ${game}.`);
    }, SETTLE_MS);
    return () => {
      clearTimeout(timer);
      notify(path, null);
      waitingSince.current = null;
    };
  }, [game, myTurn]);
}
