import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Frame, type Frames, routes } from "../protocol";
import { messageOf, request } from "../site/api";
import { toast } from "../ui/toast";
import { sentence } from "../ui/words";
import { unpacked } from "./frames";

const BATCH = 50;
/** Dragging the slider passes many batches, and only the one where it rests is wanted. */
const SETTLE_MS = 60;

export interface FrameSource {
  id: string;
  /** The number of steps in the game. */
  last: number;
  seat: number | undefined;
  text: boolean;
}

/** The frame after `at` steps, or until that has loaded, the one that was shown before. */
export function useFrame({ id, last, seat, text }: FrameSource, at: number) {
  const batches = useMemo(() => new Map<number, Frame[] | "asked">(), [id, seat, text]);
  const [, refresh] = useState({});
  const shown = useRef<{ at: number; seat: number | undefined; frame: Frame } | null>(null);
  const batchOf = (step: number) => Math.floor(Math.min(step, last) / BATCH);
  const [here, ahead] = [batchOf(at), batchOf(at + BATCH / 5)];

  useEffect(() => {
    const load = async (batch: number) => {
      if (batches.has(batch)) return;
      batches.set(batch, "asked");
      const count = Math.min(BATCH, last + 1 - batch * BATCH);
      const path = routes.frames(id, batch * BATCH, count, { seat, text });
      try {
        batches.set(batch, unpacked((await request<Frames>(path)).frames));
        refresh({});
      } catch (error) {
        batches.delete(batch);
        toast(sentence(messageOf(error)));
      }
    };
    const timer = setTimeout(() => [here, ahead].forEach(load), shown.current ? SETTLE_MS : 0);
    return () => clearTimeout(timer);
  }, [batches, at]);

  const batch = batches.get(here);
  const frame = batch === "asked" ? undefined : batch?.[at % BATCH];
  if (frame) shown.current = { at, seat, frame };
  return shown.current;
}
