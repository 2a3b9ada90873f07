import { Fragment } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { BoardModule, Setting } from "../board";
import { Button, Scroller } from "../ui/controls";
import type { LoggedStep } from "./steps";

/** A long game has thousands of lines, and drawing them all would slow every move. */
const PAGE = 60;

interface LogProps {
  board: BoardModule;
  setting: Setting;
  view: unknown;
  steps: readonly LoggedStep[];
  /** Lines on what has happened to the seats since the last step. */
  notices?: readonly string[];
  /** Makes each entry a button. It is given the number of steps up to and including that one. */
  onSelect?(steps: number): void;
}

function Notices({ lines = [] }: { lines: readonly string[] | undefined }) {
  return (
    <>
      {lines.map((line, i) => (
        <li key={i} class="log-notice">
          {line}
        </li>
      ))}
    </>
  );
}

export function Log({ board, setting, view, steps, notices, onSelect }: LogProps) {
  const [wanted, setWanted] = useState(PAGE);
  const worded = useMemo(
    () => new WeakMap<LoggedStep, string[]>(),
    [board, JSON.stringify([setting.names, setting.seats])],
  );
  const linesOf = (step: LoggedStep) => {
    const lines =
      worded.get(step) ??
      board.logLines?.(step, { ...setting, names: step.names ?? setting.names }, view) ??
      step.events.map(({ text }) => text);
    worded.set(step, lines);
    return lines;
  };

  const entries: { index: number; step: LoggedStep; lines: string[] }[] = [];
  let index = steps.length - 1;
  for (; index >= 0 && entries.length < wanted; index--) {
    const step = steps[index];
    if (step && (linesOf(step).length > 0 || step.notices?.length))
      entries.unshift({ index, step, lines: linesOf(step) });
  }
  return (
    <div class="panel side-panel log">
      <h2>Log</h2>
      <Scroller label="Log" live={!onSelect}>
        {index >= 0 && (
          <Button
            label="Show earlier moves"
            class="button quiet small"
            onClick={() => setWanted(wanted * 4)}
          />
        )}
        {entries.length === 0 && <p class="muted">No moves yet.</p>}
        <ol>
          {entries.map(({ index, step, lines }, i) => {
            const movers = step.moves.flatMap((move, seat) => (move === null ? [] : [seat]));
            const text = lines.map((line, n) => <span key={n}>{line}</span>);
            return (
              <Fragment key={index}>
                <Notices lines={step.notices} />
                {lines.length > 0 && (
                  <li class={movers.length === 1 ? `seat-${movers[0]}` : undefined}>
                    <span class="log-turn">
                      {(entries[i - 1]?.step.turn !== step.turn || !entries[i - 1]?.lines.length) &&
                        step.turn}
                    </span>
                    {onSelect ? (
                      <button type="button" class="log-text" onClick={() => onSelect(index + 1)}>
                        {text}
                      </button>
                    ) : (
                      <p class="log-text">{text}</p>
                    )}
                  </li>
                )}
              </Fragment>
            );
          })}
          <Notices lines={notices} />
        </ol>
      </Scroller>
    </div>
  );
}
