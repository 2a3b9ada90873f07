// The review of a game: its graph, its closing sentence and its costliest turns.

import { useState } from "preact/hooks";
import { Facts, PlanSteps } from "../coach/plan";
import type { Plan, Review } from "../coach/protocol";
import { moveLabel, type Scene, valueName } from "../table/choices";
import { Button } from "../ui/controls";
import { capitalised, sentence } from "../ui/words";
import { Chart, type ChartPoint } from "./chart";
import { costText, type Slip, valueText } from "./reviewed";

const SHOWN_AT_FIRST = 6;

interface ReviewPanelProps {
  review: Review;
  points: readonly ChartPoint[];
  slips: readonly Slip[];
  scene: Scene;
  /** Whose value the points are, if not the team's. */
  side: string | undefined;
  seatName(seat: number): string;
  last: number;
  at: number;
  onGo(at: number): void;
  /** The mistake that begins in the frame shown. */
  current: Slip | undefined;
  onPick(slip: Slip): void;
}

/** Where steps have no words, the board names the first. It is the only one that is sure. */
function firstMove(scene: Scene, slip: Slip, { steps: [first] }: Plan): string {
  return slip.view && first ? moveLabel({ ...scene, view: slip.view }, first) : "";
}

function Decision({ review, scene, slip }: { review: Review; scene: Scene; slip: Slip }) {
  return (
    <div class="decision">
      {(["played", "better"] as const).map((kind) => {
        const plan = slip[kind];
        const move = firstMove(scene, slip, plan);
        const facts = plan.facts.map(
          (fact) => scene.board.reasonText?.(fact, scene.setting) ?? fact,
        );
        return (
          <div key={kind} class={kind}>
            <div class="plan-head">
              <h3>{capitalised(kind)}</h3>
              {plan.value !== null && <b>{valueText(review, plan.value)}</b>}
            </div>
            {move ? <p>{move}</p> : <PlanSteps plan={plan} />}
            <Facts facts={facts} />
          </div>
        );
      })}
      {slip.sequel && (
        <>
          <h3>What followed</h3>
          <p>{slip.sequel}</p>
        </>
      )}
    </div>
  );
}

export function ReviewPanel(props: ReviewPanelProps) {
  const { review, points, slips, scene, side, last, at, onGo, current } = props;
  const [all, setAll] = useState(false);
  const measure = review.unit ? `${capitalised(review.unit)}s in reach` : valueName(scene.board);
  const title = measure + (side ? ` for ${side}` : "");
  const valued = points.length > 0;
  const listed = slips.filter((slip, i) => all || i < SHOWN_AT_FIRST || slip === current);
  const marked = [...new Set(slips.map(({ step }) => step))];
  return (
    <section class="panel review" aria-label="Review" aria-busy={!review.done}>
      <h2>{title}</h2>
      <Chart {...{ points, marked, last, at, onGo }} scale={review} label={title} />
      {points.some(({ cause }) => cause) && (
        <p class="chart-key">
          <span class="play">Lost by play</span>
          {!review.unit && <span>Luck of the cards</span>}
        </p>
      )}
      {review.done ? (
        <p class="conclusion">{sentence(review.conclusion)}</p>
      ) : (
        <progress aria-label="Reviewing" value={review.progress} />
      )}

      {slips.length > 0 && <h2>{valued ? "Costliest turns" : "Where the agent differs"}</h2>}
      <ol class="costliest">
        {listed.map((slip) => {
          const { step, seat, turn, cost } = slip;
          const move = firstMove(scene, slip, slip.played);
          return (
            <li key={`${step} ${seat}`}>
              <button
                type="button"
                aria-pressed={slip === current}
                onClick={() => props.onPick(slip)}
              >
                <span>
                  Turn {turn},{" "}
                  <b class={`seat-${seat}`}>
                    {move ? scene.setting.names[seat] : props.seatName(seat)}
                  </b>
                  {move && `: ${move}`}
                </span>
                {cost !== null && <span class="cost">{costText(review, cost)}</span>}
              </button>
              {slip === current && <Decision {...{ review, scene, slip }} />}
            </li>
          );
        })}
      </ol>
      {listed.length < slips.length && (
        <Button
          label={`Show all ${slips.length}`}
          class="button quiet small"
          onClick={() => setAll(true)}
        />
      )}
    </section>
  );
}
