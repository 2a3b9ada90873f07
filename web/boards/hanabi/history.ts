// What the board shows of earlier turns. Each step is one turn, and its first event is the move.

import { type CardEvent, type HintEvent, type MeaningEvent, type Steps, suitOf } from "./view";

export type PastMove = (HintEvent | CardEvent) & { turn: number };
export type PastHint = HintEvent & { turn: number };

export type PastMeaning = MeaningEvent & { turn: number };

export class History {
  readonly moves: PastMove[] = [];
  private readonly meanings: PastMeaning[] = [];
  /** By order, the turn in which a card was drawn. Those of the deal are missing. */
  private readonly drawn = new Map<number, number>();

  constructor(steps: Steps) {
    for (const [index, { events }] of steps.entries()) {
      for (const event of events) {
        if (event.kind === "draw") this.drawn.set(event.order, index + 1);
        else if (event.kind === "meaning") this.meanings.push({ ...event, turn: index + 1 });
        else if ("seat" in event) this.moves.push({ ...event, turn: index + 1 });
      }
    }
  }

  lastMoveBy(seat: number): PastMove | undefined {
    return this.moves.findLast((move) => move.seat === seat);
  }

  /** The hints that a seat has had since it last moved. */
  newHints(seat: number): PastHint[] {
    return this.hintsAfter(seat, this.lastMoveBy(seat)?.turn ?? 0);
  }

  /** The hints that a card has been there for, whether they touched it or not. */
  hintsSeenBy(seat: number, order: number): PastHint[] {
    return this.hintsAfter(seat, this.drawn.get(order) ?? 0);
  }

  /** What the latest explained hint meant, of those that a seat has had since it last moved. */
  newMeaning(seat: number): PastMeaning | undefined {
    const moved = this.lastMoveBy(seat)?.turn ?? 0;
    return this.meanings.findLast(({ target, turn }) => target === seat && turn > moved);
  }

  /** The latest word on a card. */
  meaningFor(order: number): PastMeaning | undefined {
    return this.meanings.findLast(({ orders }) => orders.includes(order));
  }

  /** The play that put the top card on a stack. */
  topOf(suit: string): CardEvent | undefined {
    return this.cardMoves().findLast(({ kind, card }) => kind === "play" && suitOf(card) === suit);
  }

  /** In the order of the view's discards. */
  discards(): CardEvent[] {
    return this.cardMoves().filter(({ kind }) => kind !== "play");
  }

  private cardMoves(): CardEvent[] {
    return this.moves.filter((move) => move.kind !== "hint");
  }

  private hintsAfter(seat: number, turn: number): PastHint[] {
    const hints = this.moves.filter((move) => move.kind === "hint");
    return hints.filter((hint) => hint.target === seat && hint.turn > turn);
  }
}
