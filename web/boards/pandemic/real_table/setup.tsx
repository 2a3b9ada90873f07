// Entering a real table: a new game, one under way, or a position as text.

import "./real_table.css";
import { useEffect, useRef, useState } from "preact/hooks";
import type { SetupProps } from "../../../src/real_table/protocol";
import { Button, Segmented } from "../../../src/ui/controls";
import { sentence } from "../../../src/ui/words";
import { type Box, type Draft, draftFrom } from "./draft";
import { type Form, joinedGameParts, newGameParts, type Part } from "./parts";

const MODES = { new: "A new game", joined: "In mid-game", pasted: "Paste" };
const TYPING_MS = 250;

/** What is wrong with the position, null if nothing is, or undefined until that is known. */
function useProblem(check: SetupProps["check"], position: string | null) {
  const [found, setFound] = useState<{ position: string; problem: string | null }>();
  useEffect(() => {
    if (position === null) return;
    let wanted = true;
    const run = async () => {
      const problem = await check(position);
      if (wanted) setFound({ position, problem });
    };
    const timer = setTimeout(run, TYPING_MS);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [position]);
  return found?.position === position ? found.problem : undefined;
}

/** The line that a refusal names, counted from 0, and the rest of it. */
function placed(problem: string): [line: number | null, cause: string] {
  const [, line, cause] = /line (\d+): (.*)/s.exec(problem) ?? [];
  return cause ? [Number(line) - 1, cause] : [null, problem];
}

function partAtFault(parts: Part[], problem: string): Part | undefined {
  const [line] = placed(problem);
  if (line === null) return parts.find(({ mends }) => mends?.test(problem));
  return parts.flatMap((part) => part.lines.map(() => part))[line];
}

function Pasted({ form, problem }: { form: Form; problem: string | null | undefined }) {
  const { text } = form.draft;
  const [line] = placed(problem ?? "");
  return (
    <>
      <textarea
        rows={12}
        aria-label="The position"
        aria-invalid={Boolean(problem)}
        placeholder={
          "epidemics: 1 of 5\nMedic in Cairo: Paris, Airlift\nScientist in Lima: Tokyo\n3 cubes: Lagos"
        }
        spellcheck={false}
        value={text}
        onInput={(event) => form.change({ text: event.currentTarget.value })}
      />
      <p class="problem" role="alert">
        {problem && sentence(problem)}
        {line !== null && <code class="pd-quoted">{text.split("\n")[line]}</code>}
      </p>
    </>
  );
}

interface PartsProps {
  form: Form;
  parts: Part[];
  /** The first that is not complete. */
  due: Part | undefined;
  problem: string | null | undefined;
}

function Parts({ form, parts, due, problem }: PartsProps) {
  const [chosen, choose] = useState<string | null>(null);
  const faulty = problem ? partAtFault(parts, problem) : undefined;
  const shown = parts.find(({ key }) => key === chosen) ?? due;
  const element = useRef<HTMLLIElement>(null);
  useEffect(() => element.current?.scrollIntoView({ block: "start" }), [shown?.key]);
  const confirm = ({ key }: Part) => {
    choose(null);
    form.change({ confirmed: [...form.draft.confirmed, key] });
  };
  return (
    <ol class="pd-parts">
      {parts.map((part) => (
        <li
          key={part.key}
          ref={part === shown ? element : undefined}
          class={part === faulty ? "pd-faulty" : undefined}
        >
          <button
            type="button"
            class="pd-part"
            aria-expanded={part === shown}
            onClick={() => choose(part.key === chosen ? null : part.key)}
          >
            <b>{part.title}</b>{" "}
            <span class="muted">{part.summary || (part.enough ? "None" : "Missing")}</span>
          </button>
          {part === faulty && problem && (
            <p class="problem" role="alert">
              {sentence(placed(problem)[1])}
            </p>
          )}
          {part === shown && (
            <div class="pd-picker">
              <div class="pd-ask">
                <p>{part.prompt}</p>
                {(part.open || part.key === chosen) && (
                  <Button
                    label="Done"
                    class="button primary"
                    disabled={!part.enough}
                    onClick={() => confirm(part)}
                  />
                )}
              </div>
              {part.body}
            </div>
          )}
        </li>
      ))}
      {problem && !faulty && (
        <li class="pd-faulty">
          <p class="problem" role="alert">
            {sentence(problem)}
          </p>
        </li>
      )}
    </ol>
  );
}

export function Setup({ box, draft: saved, onDraft, check, onStart }: SetupProps<Box>) {
  const draft = draftFrom(saved, box);
  const change = (changes: Partial<Draft>) => onDraft(JSON.stringify({ ...draft, ...changes }));
  const form = { box, draft, change };
  const pasted = draft.mode === "pasted";
  const parts = pasted ? [] : draft.mode === "new" ? newGameParts(form) : joinedGameParts(form);
  const due = parts.find(
    ({ key, enough, open }) => !enough || (open && !draft.confirmed.includes(key)),
  );
  const text = pasted ? draft.text : parts.flatMap(({ lines }) => lines).join("\n");
  const position = due || !text.trim() ? null : text;
  const problem = useProblem(check, position);
  return (
    <div class="pd pd-setup">
      <Segmented
        label="How to begin"
        choices={MODES}
        value={draft.mode}
        onChange={(mode) => change({ mode })}
      />
      {pasted ? (
        <Pasted {...{ form, problem }} />
      ) : (
        <Parts key={draft.mode} {...{ form, parts, due, problem }} />
      )}
      <div class="row">
        <Button
          label="Start following"
          class="button primary"
          disabled={problem !== null}
          onClick={() => onStart(text)}
        />
        <Button
          label="Clear"
          class="button quiet"
          disabled={!saved}
          onClick={() => confirm("Clear all that you have entered?") && onDraft("")}
        />
      </div>
    </div>
  );
}
