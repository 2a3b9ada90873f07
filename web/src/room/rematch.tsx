// Asking for a rematch, and hearing of one: at the table, or in the game's replay.

import { useEffect, useState } from "preact/hooks";
import { type Room, type RoomList, routes } from "../protocol";
import { requestAsMe, useLoaded } from "../site/api";
import { Link, navigate, paths } from "../site/router";
import { stored } from "../site/storage";
import { Button } from "../ui/controls";
import type { LiveRoom } from "./use_room";

const POLL_MS = 3000;

export function RematchButtons({ live, room }: { live: LiveRoom; room: Room }) {
  const [asked, setAsked] = useState(false);
  const { rematch, continued } = room;
  useEffect(() => {
    if (asked && rematch) navigate(paths.room(rematch));
  }, [asked, rematch]);
  if (rematch) {
    return (
      <Link to={paths.room(rematch)} class="button small primary">
        Join the rematch{room.rematch_same_start && ` from move ${continued}`}
      </Link>
    );
  }
  const played = room.seats.some(
    (seat) => ("you" in seat && seat.you) || ("yours" in seat && seat.yours),
  );
  if (!room.host && !played) return null;
  const ask = (same_start: boolean) => {
    setAsked(true);
    live.send({ type: "rematch", same_start });
  };
  return (
    <>
      {continued !== null && (
        <Button
          label={`Again from move ${continued}`}
          class="button small"
          onClick={() => ask(true)}
        />
      )}
      <Button label="Rematch" class="button small primary" onClick={() => ask(false)} />
    </>
  );
}

/** For the replay of a room that the viewer played in. */
export function RematchNotice({ id }: { id: string }) {
  const [dismissed, setDismissed] = useState(false);
  const { value } = useLoaded(
    stored("token") ? id : null,
    () => requestAsMe<RoomList>(routes.rooms),
    (list) => (list && list.mine.find((room) => room.id === id)?.rematch !== null ? null : POLL_MS),
  );
  const next = value?.mine.find((room) => room.id === id)?.rematch;
  const rematch = value?.mine.find((room) => room.id === next && room.phase !== "over");
  return (
    <div role="status">
      {rematch && !dismissed && (
        <div class="panel row rematch-notice">
          <b>A rematch has begun.</b>
          <Link to={paths.room(rematch.id)} class="button small primary">
            Join the rematch
          </Link>
          <Button
            icon="close"
            label="Dismiss"
            class="button quiet small icon-only"
            onClick={() => setDismissed(true)}
          />
        </div>
      )}
    </div>
  );
}
