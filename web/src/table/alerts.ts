// Telling someone who is looking elsewhere that it is their turn.

import { useEffect, useRef } from "preact/hooks";
import icon from "../icon.svg";
import { useTitle } from "../site/router";
import { stored } from "../site/storage";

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

function notify(game: string): Notification | undefined {
  if (stored("notify") !== "on" || !("Notification" in window)) return undefined;
  try {
    const options = { body: `It is your turn in ${game}.`, icon, tag: location.pathname };
    const notification = new Notification("Kibitz", options);
    notification.onclick = () => window.focus();
    return notification;
  } catch {
    return undefined; // Phones allow notifications only from a service worker.
  }
}

export function useTurnAlerts(game: string, myTurn: boolean): void {
  useTitle(myTurn ? `● Your turn · ${game}` : game);
  const waitingSince = useRef<number | null>(null);
  useEffect(() => {
    if (!myTurn) {
      waitingSince.current ??= performance.now();
      return;
    }
    const waited = performance.now() - (waitingSince.current ?? Infinity);
    let notification: Notification | undefined;
    const timer = setTimeout(() => {
      const away = document.hidden || !document.hasFocus();
      if (stored("sound") !== "off" && (away || waited > QUICK_REPLY_MS)) chime();
      if (away) notification = notify(game);
    }, SETTLE_MS);
    return () => {
      clearTimeout(timer);
      notification?.close();
      waitingSince.current = null;
    };
  }, [game, myTurn]);
}
