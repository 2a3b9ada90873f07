// The host's changes to a room's options. A value that the room refuses stays in its field, with
// the reason, and the game cannot start until it is mended or given up.

import { useRef, useState } from "preact/hooks";
import { type OptionDescription, type Room, routes, type Settings } from "../protocol";
import { messageOf, requestAsMe } from "../site/api";
import type { LiveRoom } from "./use_room";

export interface RoomOptions {
  /** What was entered and is not, or not yet, the room's. */
  drafts: Settings;
  /** By option, why the room has not taken it. */
  refusals: Settings;
  change(name: string, value: string): void;
  upload(option: OptionDescription, file: File): void;
  /** Goes back to the room's value. */
  discard(name: string): void;
  reset(): void;
  /** Waits for the answers to all changes, and says whether the room has taken them. */
  accepted(): Promise<boolean>;
}

export function useOptions(live: LiveRoom, room: Room): RoomOptions {
  const [, refresh] = useState({});
  // Not state, since a click on Start follows the change that its own blur makes at once.
  const form = useRef({
    drafts: {} as Settings,
    refusals: {} as Settings,
    chosen: room.chosen,
    told: room.chosen,
    queue: Promise.resolve(),
  }).current;
  if (form.told !== room.chosen) form.chosen = form.told = room.chosen;

  /** One change at a time, so that each builds on the one before. */
  const enqueue = (work: () => Promise<void>) => {
    form.queue = form.queue.then(work).then(() => refresh({}));
    refresh({});
  };
  const forget = (name: string) => {
    delete form.drafts[name];
    delete form.refusals[name];
  };

  /** Sends the drafts of these options together. Gives the reason if they are refused. */
  const offer = async (names: string[]) => {
    const sent = Object.entries(form.drafts).filter(([name]) => names.includes(name));
    if (sent.length === 0) return null;
    const settings = { ...form.chosen, ...Object.fromEntries(sent) };
    const refusal = await live.ask({ type: "configure", settings });
    if (refusal !== null) return refusal;
    form.chosen = settings;
    for (const [name, value] of sent) if (form.drafts[name] === value) forget(name);
    return null;
  };

  return {
    drafts: form.drafts,
    refusals: form.refusals,
    change(name, value) {
      form.drafts[name] = value;
      enqueue(async () => {
        // Some values are right only together, such as a number of players and their roles.
        const together = Object.keys(form.drafts);
        if (together.length > 1 && (await offer(together)) === null) return;
        const refusal = await offer([name]);
        if (refusal !== null && name in form.drafts) form.refusals[name] = refusal;
      });
    },
    upload({ name, upload_bytes: most = 0 }, file) {
      forget(name);
      enqueue(async () => {
        try {
          if (file.size > most) throw new Error(`a map on the site has at most ${most >> 10} KiB`);
          await requestAsMe(routes.map(room.id, file.name.slice(-60)), file);
        } catch (failure) {
          const reason = messageOf(failure);
          form.refusals[name] = reason.includes(file.name) ? reason : `${file.name}: ${reason}`;
        }
      });
    },
    discard(name) {
      forget(name);
      refresh({});
    },
    reset() {
      form.drafts = {};
      form.refusals = {};
      live.send({ type: "configure", settings: {} });
      refresh({});
    },
    async accepted() {
      await form.queue;
      return Object.keys(form.refusals).length === 0;
    },
  };
}
