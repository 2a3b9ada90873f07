// The parts of a plan, as advice and reviews show them.

import "./coach.css";
import { sentence } from "../ui/words";
import type { Plan } from "./protocol";

/** Never rounds a doubt to a certainty. */
export function chanceText(chance: number | null): string {
  const rounded = Math.round(100 * (chance ?? 0));
  if (rounded === 0 && chance) return "<1%";
  return rounded === 100 && chance !== 1 ? ">99%" : `${rounded}%`;
}

export function PlanSteps({ plan: { steps }, done }: { plan: Plan; done?: number }) {
  if (steps.length === 0) return <p>Play no event.</p>;
  const next = steps.findIndex(({ text }, index) => index >= (done ?? Infinity) && text !== "");
  return (
    <ol class="plan-steps">
      {steps.map(
        ({ text }, index) =>
          text && (
            <li
              key={index}
              class={index < (done ?? 0) ? "done" : undefined}
              aria-current={index === next ? "step" : undefined}
            >
              {text}
            </li>
          ),
      )}
    </ol>
  );
}

export function Facts({ facts }: { facts: readonly string[] }) {
  if (facts.length === 0) return null;
  return (
    <ul class="plan-facts" aria-label="Why">
      {facts.map((fact) => (
        <li key={fact}>{sentence(fact)}</li>
      ))}
    </ul>
  );
}
