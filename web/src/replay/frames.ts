import type { Frame, PackedFrame } from "../protocol";

export function unpacked(frames: readonly PackedFrame[]): Frame[] {
  let view: unknown;
  return frames.map((frame) => {
    view = "changes" in frame ? { ...(view as object), ...frame.changes } : frame.view;
    return { view, to_act: frame.to_act };
  });
}
