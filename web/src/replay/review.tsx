// An agent's opinion of a finished game.

import type { Review, ReviewedMove } from "../protocol";
import { Choices, moveLabel, type Scene, valueName } from "../table/choices";
import { counted } from "../ui/words";
import { Chart, type ChartPoint } from "./chart";
import type { Slip } from "./reviewed";

interface ReviewPanelProps {
  review: Review;
  points: readonly ChartPoint[];
  /** Undefined until they have loaded. */
  costliest: readonly Slip[] | undefined;
  scene: Scene;
  /** Whose value the points are, if not the team's. */
  side: string | undefined;
  last: number;
  at: number;
  onGo(at: number): void;
  /** The decision in the frame that is shown, and the move highlighted there. */
  current: ReviewedMove | undefined;
  shown: string | undefined;
  onShow(move: string): void;
}

export function ReviewPanel(props: ReviewPanelProps) {
  const { review, points, costliest, scene, side, last, at, onGo, current } = props;
  const { names } = scene.setting;
  const title = valueName(scene.board) + (side ? ` for ${side}` : "");
  const marked = costliest?.map(({ step }) => step) ?? [];
  return (
    <section class="panel review" aria-label="Review" aria-busy={!costliest}>
      <h2>{title}</h2>
      <Chart {...{ points, marked, last, at, onGo }} label={title} />
      {!review.done && <progress aria-label="Reviewing" value={review.progress} />}
      <small class="muted">
        {!review.done
          ? "An agent is going through the game…"
          : points.length === 0
            ? `The agent “${review.agent}” puts no values on its moves, so there is no graph.`
            : `As the agent “${review.agent}” estimates it, from what each player knew.`}
      </small>

      {marked.length > 0 && <h2>Costliest moves</h2>}
      {points.length > 0 && costliest?.length === 0 && <p>It found no costly move.</p>}
      <ol class="costliest">
        {costliest?.map(({ step, seat, turn, played, cost, view }) => (
          <li key={`${step} ${seat}`}>
            <button type="button" aria-pressed={step === at} onClick={() => onGo(step)}>
              <span>
                Turn {turn}, <b class={`seat-${seat}`}>{names[seat]}</b>:{" "}
                {moveLabel({ ...scene, view }, { seat, move: played })}
              </span>
              <span class="cost" title="Percentage points">
                −{counted(Math.round((cost ?? 0) * 100), "pt")}
              </span>
            </button>
          </li>
        ))}
      </ol>

      {current && (
        <div class="decision">
          <h2>This move</h2>
          <p>
            {names[current.seat]} chose{" "}
            <b>{moveLabel(scene, { seat: current.seat, move: current.played })}</b>
            {current.choices[0]?.move === current.played ? ", as the agent would." : "."}
          </p>
          <Choices
            {...scene}
            choices={current.choices}
            shown={props.shown}
            seat={current.seat}
            onShow={props.onShow}
          />
        </div>
      )}
    </section>
  );
}
