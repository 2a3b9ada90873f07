// The advice on a whole turn, and the verdict on moves that the player has tried.

import "./coach.css";
import { Button } from "../ui/controls";
import { counted } from "../ui/words";
import { chanceText, Facts, PlanSteps } from "./plan";
import type { Plan } from "./protocol";
import type { Coach } from "./use_coach";

interface PanelProps {
  coach: Coach;
  /** The viewer is to move. */
  mayAsk: boolean;
}

function summary({ steps }: Plan): string {
  return (
    steps
      .map(({ text }) => text)
      .join(" ")
      .trim() || "Play no event."
  );
}

function Advice({ coach, mayAsk }: PanelProps) {
  if (!coach.advice) return null;
  const { plans, chosen, done } = coach.advice;
  const next = chosen.steps.findIndex(({ text }, index) => index >= done && text !== "");
  const others = done === 0 ? plans.filter((plan) => plan !== chosen) : [];
  return (
    <>
      <div class="plan-head">
        <h2>{plans.length > 1 && chosen !== plans[0] ? "Another plan" : "The plan"}</h2>
        <b>{chanceText(chosen.value)} to win</b>
        <Button
          icon="close"
          label="Hide the plan"
          class="button quiet small icon-only"
          onClick={coach.dismiss}
        />
      </div>
      <PlanSteps plan={chosen} done={done} />
      <div class="row wrap">
        <Button
          label={done === 0 ? "Play the plan" : "Play the rest"}
          class="button small primary"
          disabled={!mayAsk}
          onClick={() => coach.play(Infinity)}
        />
        {next >= 0 && (
          <Button
            label="Play this move"
            class="button small"
            disabled={!mayAsk}
            onClick={() => coach.play(next + 1)}
          />
        )}
        <Button
          label="What if…"
          class="button small"
          disabled={!mayAsk}
          onClick={() => coach.tryLine([])}
        />
      </div>
      <Facts facts={chosen.facts} />
      {others.length > 0 && (
        <details>
          <summary>{counted(others.length, "other plan")}</summary>
          <ol class="choices">
            {others.map((plan) => (
              <li key={summary(plan)}>
                <button type="button" onClick={() => coach.choose(plan)}>
                  <small class="plan-summary">{summary(plan)}</small>
                  <span>{chanceText(plan.value)}</span>
                </button>
              </li>
            ))}
          </ol>
        </details>
      )}
    </>
  );
}

function WhatIf({ coach }: PanelProps) {
  if (!coach.trial) return null;
  const { moves, legal, verdict } = coach.trial;
  const gap = Math.round(100 * ((verdict?.own.value ?? 0) - (verdict?.advised.value ?? 0)));
  return (
    <>
      <h2>What if…</h2>
      {verdict ? (
        <>
          <p>
            <b>
              {verdict.differs
                ? `That is ${counted(Math.abs(gap), "point")} ${gap < 0 ? "worse" : "better"} than the advice`
                : "That is as good as the advice, as far as the search can tell"}
              :
            </b>{" "}
            {chanceText(verdict.own.value)} to win, against {chanceText(verdict.advised.value)}.
            {legal.length > 0 && " The agent has finished your turn as well as it can."}
          </p>
          <PlanSteps plan={verdict.own} />
          <Facts facts={verdict.own.facts} />
        </>
      ) : (
        <p>Try your own moves on the board. None is really made, and no card is turned.</p>
      )}
      <div class="row wrap">
        {verdict ? (
          <Button
            label="Make it the plan"
            class="button small"
            onClick={() => coach.endTrial(verdict.own)}
          />
        ) : (
          <Button
            label="Judge it so far"
            class="button small"
            onClick={() => coach.tryLine(moves, true)}
          />
        )}
        <Button label="Start again" class="button small" onClick={() => coach.tryLine([])} />
        <Button
          label="Back to the game"
          class="button small primary"
          onClick={() => coach.endTrial()}
        />
      </div>
    </>
  );
}

export function CoachPanel(props: PanelProps) {
  const { advice, trial, thinking } = props.coach;
  if (!advice && !trial && !thinking) return null;
  return (
    <section
      id="advice"
      class="panel advice"
      aria-label="Advice"
      aria-live="polite"
      aria-busy={thinking}
    >
      {trial ? (
        <WhatIf {...props} />
      ) : advice ? (
        <Advice {...props} />
      ) : (
        <h2>The agent is thinking…</h2>
      )}
    </section>
  );
}

/** For the status bar, which stays in sight where the panel does not. */
export function TrialNotice({ coach }: { coach: Coach }) {
  if (!coach.trial) return null;
  return (
    <a class="chip warning" href="#advice">
      Only trying moves
    </a>
  );
}
