// Ending a turn draws cards, so it cannot be undone.

import { Confirm } from "../../../src/ui/controls";
import { counted } from "../../../src/ui/words";
import type { View } from "../view";
import { roleLabel } from "../words";

interface EndTurnProps {
  view: View;
  onYes(): void;
  onClose(): void;
}

export function EndTurnQuestion({ view, ...answers }: EndTurnProps) {
  return (
    <Confirm title="End the turn early?" yes="Yes, end it" no="Keep playing" {...answers}>
      The {roleLabel(view, view.current)} has {counted(view.actions_left, "action")} left. Once the
      cards are drawn, a turn cannot be undone.
    </Confirm>
  );
}
