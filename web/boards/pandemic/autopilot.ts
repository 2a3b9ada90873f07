// The engine asks many small questions. This answers the ones that a person has answered already:
// the later moves of an offer or a plan, and windows for events in which nobody would play one.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Offer } from "./offers";
import type { Props } from "./view";
import { lastWait, type Pause, planAnswer, UNDO, worthAsking } from "./windows";

export function pauseOf({ preferences }: Props): Pause {
  const { pause } = preferences.values;
  return pause === "always" || pause === "asked" ? pause : "useful";
}

/** Something that the viewer asked for when the log had `step` entries. */
interface Wish {
  seat: number;
  step: number;
}

/** The next of `moves`, unless someone has done anything else since they began. */
function nextPlanned({ steps }: Props, plan: Wish & { moves: string[] }): string | undefined {
  const made = steps
    .slice(plan.step)
    .flatMap(({ moves }) => moves.filter((move) => move && move !== "wait" && move !== "wave"));
  const onCourse = made.length > 0 && made.every((move, i) => move === plan.moves[i]);
  return onCourse ? plan.moves[made.length] : undefined;
}

export interface Autopilot {
  /** The seat that the viewer must decide for now. */
  seat: number | null;
  /** The board is making the present decision by itself. */
  answering: boolean;
  take(offer: Offer): void;
  /** A seat that is to be asked about its events at the first chance. */
  wanted: number | null;
  want(seat: number | null): void;
}

export function useAutopilot(props: Props): Autopilot {
  const { view, steps, seats, onMove, onUndo } = props;
  const [wish, setWish] = useState<Wish | null>(null);
  const plan = useRef<(Wish & { moves: string[] }) | null>(null);
  const passed = useRef(new Set<number>()).current;
  const arrival = useRef({ step: steps.length, byUndo: false });
  if (arrival.current.step !== steps.length) {
    arrival.current = { step: steps.length, byUndo: steps.length < arrival.current.step };
  }
  const { byUndo } = arrival.current;
  if (byUndo && plan.current?.step !== steps.length) plan.current = null;

  const seat = props.legal.findIndex((moves) => moves.length > 0);
  const legal = props.legal[seat] ?? [];
  // A wish lasts until the seat's own answer has been made.
  if (wish && wish.step < steps.length) setWish(null);
  const wanted = wish && wish.step >= steps.length ? wish.seat : null;

  // A plan counts on the events against this turn's infections, so their windows must be offered.
  const advisedTurn = useRef<number | null>(null);
  if (props.plan) advisedTurn.current = view.turn;
  const usual = pauseOf(props);
  const pause = usual === "asked" && advisedTurn.current === view.turn ? "useful" : usual;

  function answer(): string | typeof UNDO | null {
    if (wanted === seat) return null;
    if (wanted !== null && onUndo && lastWait(steps, wanted) !== null) return UNDO;
    const next = plan.current?.seat === seat ? nextPlanned(props, plan.current) : undefined;
    if (next !== undefined && legal.includes(next)) return next;
    const planned = planAnswer(props, seat, passed);
    if (planned !== undefined) return planned;
    if (view.choice !== "window" || seat < 0) return null;
    if (wanted !== null && view.stage === "actions") return "wait";
    if (worthAsking(view, legal, pause)) return null;
    if (!byUndo) return "wait";
    // Undo skips the windows that were passed unasked, but never into another person's actions.
    if (!passed.has(steps.length) || !seats.includes(view.current)) return null;
    return onUndo ? UNDO : "wait";
  }

  const automatic = answer();
  // Each position brings new lists, so an answer lost with the connection is sent again.
  useLayoutEffect(() => {
    if (automatic === "wait") passed.add(steps.length);
    else if (automatic !== null) passed.delete(steps.length);
    if (automatic === UNDO) onUndo?.();
    else if (automatic !== null) onMove(seat, automatic);
  }, [props.legal, automatic]);

  return {
    seat: seat < 0 || automatic !== null ? null : seat,
    answering: automatic !== null,
    take({ moves }) {
      passed.delete(steps.length);
      plan.current = { seat, moves, step: steps.length };
      if (wanted === seat) setWish({ seat, step: steps.length });
      onMove(seat, moves[0] ?? "");
    },
    wanted,
    want: (seat) => setWish(seat === null ? null : { seat, step: Infinity }),
  };
}
