// Who really made each move, in a game in which seats have changed hands.

import type { Handover } from "../protocol";
import { shortName } from "../ui/words";
import type { LoggedStep } from "./steps";

/** One line for each change, however many seats it concerns. */
export function handoverNotices(handovers: readonly Handover[]): string[] {
  const lines = handovers.map(
    ({ from, to }) => `${shortName(to)} takes over from ${shortName(from)}.`,
  );
  return lines.filter((line, i) => line !== lines[i - 1]);
}

/** Gives each step the names of its time. `names` serves the seats that never changed hands. */
export function withHolders(
  steps: readonly LoggedStep[],
  handovers: readonly Handover[],
  names: readonly string[],
): readonly LoggedStep[] {
  if (handovers.length === 0) return steps;
  const holders = names.map((name, seat) => {
    const first = handovers.find((handover) => handover.seat === seat);
    return first ? shortName(first.from) : name;
  });
  const byStep = new Map<number, Handover[]>();
  for (const each of handovers) byStep.set(each.step, [...(byStep.get(each.step) ?? []), each]);
  return steps.map((step, index) => {
    const changes = byStep.get(index) ?? [];
    for (const { seat, to } of changes) holders[seat] = shortName(to);
    return { ...step, names: [...holders], notices: handoverNotices(changes) };
  });
}
