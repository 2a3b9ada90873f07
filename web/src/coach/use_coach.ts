// Asking for a plan, following it, and trying moves of one's own. A room and a real table share it.

import { useEffect, useMemo, useRef, useState } from "preact/hooks";
import type { BoardProps, PlanRules, SeatMove, Step } from "../board";
import { type Anchor, anchorOf, stepsDone } from "./progress";
import type { Plan, PlanAnswer, PlanRequest, Trial } from "./protocol";

export interface CoachSource {
  /** Undefined for a game whose advice is single moves. The coach then does nothing. */
  rules: PlanRules | undefined;
  steps: readonly Step[];
  seatCount: number;
  /** It changes with the position. */
  serial: number;
  /** One of the viewer's seats is to move. */
  mayAsk: boolean;
  ask(request: PlanRequest): void;
  /** The latest in this position. */
  answer: PlanAnswer | "asked" | null;
}

export interface Coach {
  thinking: boolean;
  /** The advice, for as long as it holds. `done` of the chosen plan's steps have been made. */
  advice: { plans: Plan[]; chosen: Plan; done: number } | null;
  /** The moves being tried, and what has come of them. */
  trial: (Trial & { moves: SeatMove[] }) | null;
  ask(): void;
  choose(plan: Plan): void;
  /** Plays on until so many of the plan's steps are made. */
  play(steps: number): void;
  dismiss(): void;
  tryLine(moves: SeatMove[], judge?: boolean): void;
  endTrial(adopted?: Plan): void;
  /** What the board is given in place of the game's own props. */
  stage: Partial<BoardProps> & { key: string };
}

interface Given {
  plans: Plan[];
  chosen: Plan;
  anchor: Anchor;
}

function trialStage(
  coach: Pick<Coach, "tryLine">,
  trial: NonNullable<Coach["trial"]>,
  legal: string[][],
) {
  const { moves } = trial;
  return {
    key: "trial",
    view: trial.view,
    steps: moves.map(({ seat, move }) => ({
      moves: legal.map((_, each) => (each === seat ? move : null)),
      events: [],
    })),
    toAct: trial.legal.length > 0 ? [trial.seat] : [],
    legal,
    advised: null,
    onMove: (seat: number, move: string) => coach.tryLine([...moves, { seat, move }]),
    onUndo: moves.length > 0 ? () => coach.tryLine(moves.slice(0, -1)) : undefined,
  };
}

export function useCoach(source: CoachSource): Coach {
  const { rules, steps, serial, mayAsk, answer } = source;
  const now = useMemo(() => rules && anchorOf(rules, steps), [rules, steps]);
  const [given, setGiven] = useState<Given | null>(null);
  const [until, setUntil] = useState<number | null>(null);
  const [tried, setTried] = useState<(Coach["trial"] & { serial: number }) | null>(null);
  // What the next answer is for. Null once it has come, or is no longer wanted.
  const awaited = useRef<"plans" | SeatMove[] | null>(null);
  const give = (plans: Plan[]) => {
    setUntil(null);
    setGiven(plans[0] && now ? { plans, chosen: plans[0], anchor: now } : null);
  };

  // The board may let a window go by while the question is on its way.
  useEffect(() => {
    if (awaited.current === "plans" && mayAsk && !answer) source.ask({ plans: true });
  }, [serial, mayAsk]);
  useEffect(() => {
    if (!answer || answer === "asked") return;
    const moves = awaited.current;
    if (moves === "plans" && answer.plans) give(answer.plans);
    else if (Array.isArray(moves) && answer.trial?.line.join() === moves.map((m) => m.move).join())
      setTried({ ...answer.trial, moves, serial });
    else return;
    awaited.current = null;
  }, [answer]);

  const done = given && now ? stepsDone(given.chosen, given.anchor, now) : null;
  // Playing stops for good at its goal, and when a move is taken back.
  const lastDone = useRef(done);
  const stops = done === null || done >= (until ?? 0) || done < (lastDone.current ?? 0);
  lastDone.current = done;
  if (stops && until !== null) setUntil(null);

  const trial = tried?.serial === serial ? tried : null;
  const thinking = rules !== undefined && answer === "asked";
  // The old position must offer no move until the answer has replaced it, or the board repeats one.
  const stale = Array.isArray(awaited.current) && answer !== null;
  const trialLegal = useMemo(
    () =>
      Array.from({ length: source.seatCount }, (_, seat) =>
        seat === trial?.seat && !stale ? trial.legal : [],
      ),
    [trial, stale],
  );
  const tryLine = (moves: SeatMove[], judge = false) => {
    awaited.current = moves;
    source.ask({ line: moves.map(({ move }) => move), judge });
  };

  const advice = given && done !== null ? { ...given, done } : null;
  const rest = advice?.chosen.steps.slice(advice.done);
  const playing = stops ? null : until === Infinity ? "all" : "step";
  return {
    thinking,
    advice,
    trial,
    ask() {
      awaited.current = "plans";
      setTried(null);
      source.ask({ plans: true });
    },
    choose: (chosen) => setGiven(given && { ...given, chosen }),
    play: setUntil,
    dismiss: () => give([]),
    tryLine,
    endTrial(adopted) {
      awaited.current = null;
      setTried(null);
      if (adopted) give([adopted]);
    },
    stage: trial
      ? trialStage({ tryLine }, trial, trialLegal)
      : { key: "game", ...(rest && { plan: { moves: rest, playing }, advised: rest[0] ?? null }) },
  };
}
