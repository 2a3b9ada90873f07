import { Component, type ComponentChildren } from "preact";

interface Props {
  turn: number;
  animate: boolean;
  children: ComponentChildren;
}

type Places = Map<string, DOMRect>;

const FLIGHT_MS = 560;
const DRAW_DELAY_MS = 200;

/**
 * Flies each element with a `data-order` from where that card was a turn ago, or else from the deck.
 * Only a class can measure the page just before it changes.
 */
export class Flights extends Component<Props> {
  private cards(): HTMLElement[] {
    return [...(this.base as HTMLElement).querySelectorAll<HTMLElement>("[data-order]")];
  }

  override getSnapshotBeforeUpdate(before: Props): Places | null {
    if (before.turn === this.props.turn || !this.props.animate) return null;
    return new Map(
      this.cards().map((card) => [card.dataset.order ?? "", card.getBoundingClientRect()]),
    );
  }

  override componentDidUpdate(_props: Props, _state: unknown, places: Places | null) {
    if (!places) return;
    for (const card of this.cards()) {
      const held = places.get(card.dataset.order ?? "");
      const from = held ?? places.get("deck");
      for (const running of card.getAnimations()) running.cancel();
      const to = card.getBoundingClientRect();
      if (!from || to.width === 0) continue;
      const x = from.x + from.width / 2 - (to.x + to.width / 2);
      const y = from.y + from.height / 2 - (to.y + to.height / 2);
      if (Math.hypot(x, y) < 4) continue;
      const start = `translate(${x}px, ${y}px) scale(${from.width / to.width})`;
      card.animate(
        [
          { transform: start, zIndex: 4 },
          { transform: "none", zIndex: 4 },
        ],
        {
          duration: FLIGHT_MS,
          delay: held ? 0 : DRAW_DELAY_MS,
          easing: "cubic-bezier(.55, 0, .2, 1)",
          fill: "backwards",
        },
      );
    }
  }

  override render() {
    return this.props.children;
  }
}
