// A person's moves, and their standing order to keep waiting.

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { danger } from "./forecast";
import { isFree, moveText, type Props, type Purchase, WAIT } from "./view";

/** Slow enough to follow the soldiers, and to stop in time. */
const TICK_MS = 130;

/** Wait until a purchase can be made, until a turn, or with neither until stopped. */
export interface Plan {
  purchase?: Purchase;
  until?: number;
}

export interface Orders {
  plan: Plan | null;
  /** The move that has been chosen for this turn. */
  sent: string | null;
  /** Why the last plan stopped early. */
  alert: string | null;
  /** This turn's move is made, and another pick would be for a turn that cannot be seen yet. */
  locked: boolean;
  /** Now if that is legal, and else as soon as it is. */
  buy(purchase: Purchase): void;
  wait(turns?: number): void;
  stop(): void;
}

export function useOrders({ view, legal, chosen, over, onMove }: Props, seat: number): Orders {
  const [plan, setPlan] = useState<Plan | null>(null);
  const [alert, setAlert] = useState<string | null>(null);
  const moves = legal[seat] ?? [];
  const sent = chosen?.[seat] ?? null;
  const ready = moves.length > 0 && sent === null;
  // A long wait chooses for each turn in advance, and a pick must be able to break into it.
  const locked = sent !== null && plan === null;

  // The timer below must not hold on to an older render's function.
  const report = useRef(onMove);
  report.current = onMove;
  const send = (move: string) => report.current(seat, move);
  const begin = (next: Plan | null) => {
    setPlan(next);
    setAlert(null);
  };
  const interrupt = (reason: string) => {
    setPlan(null);
    setAlert(reason);
  };

  const threat = danger(view, seat);
  const knownThreat = useRef(threat);
  useLayoutEffect(() => {
    const worse = threat > knownThreat.current;
    knownThreat.current = threat;
    if (!plan) return;
    const { purchase, until = Number.POSITIVE_INFINITY } = plan;
    if (over || view.turn >= until) return setPlan(null);
    if (purchase?.cell && !isFree(view, purchase.cell)) return interrupt("that place was taken");
    const wanted = purchase && moveText(purchase);
    // Saving for a soldier is already the answer to an attack.
    if (worse && (!purchase || purchase.cell)) {
      return interrupt(threat === 1 ? "an enemy has set out" : "an enemy is near your gate");
    }
    if (!ready) return;
    if (wanted && moves.includes(wanted)) {
      setPlan(null);
      return send(wanted);
    }
    const timer = setTimeout(() => send(WAIT), TICK_MS);
    return () => clearTimeout(timer);
  }, [plan, view.turn, ready, over]);

  return {
    plan,
    sent,
    locked,
    alert,
    buy(purchase) {
      if (!locked) begin({ purchase });
    },
    wait(turns) {
      if (turns === 1 && locked) return;
      if (turns === 1 && ready) {
        begin(null);
        send(WAIT);
      } else {
        begin(turns ? { until: view.turn + turns + (ready ? 0 : 1) } : {});
      }
    },
    stop: () => begin(null),
  };
}
