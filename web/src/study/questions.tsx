// A questionnaire, or the check of understanding.

import { useEffect, useState } from "preact/hooks";
import { Button } from "../ui/controls";
import { Sheet, useAction } from "./frame";
import type { Draft, Typed } from "./kept";
import { Markdown } from "./markdown";
import type { Answers, PageOf, Question } from "./protocol";

const LONGEST_TEXT = 5000;

function Wording({ question: { text, optional } }: { question: Question }) {
  return (
    <>
      {text} {optional && <small class="muted">(optional)</small>}
    </>
  );
}

interface FieldProps {
  question: Question;
  /** Empty while it is unanswered. */
  value: string;
  onType(value: string): void;
}

function Options({
  question,
  value,
  onType,
  mistake,
}: FieldProps & { mistake: string | undefined }) {
  const { id, type, choices, optional } = question;
  const scale = type === "likert";
  const valueAt = (i: number) => (scale ? String(i + 1) : choices[i]);
  const endsOnly = scale && choices.slice(1, -1).every((label) => !label);
  return (
    <fieldset class={mistake === undefined ? "question" : "question missed"}>
      <legend>
        <Wording question={question} />
      </legend>
      <div class={endsOnly ? "scale" : "answers"}>
        {choices.map((choice, i) => (
          <label key={i}>
            <input
              type="radio"
              name={id}
              value={valueAt(i)}
              required={!optional}
              checked={value === valueAt(i)}
              onChange={(event) => onType(event.currentTarget.value)}
            />
            {endsOnly && <span>{i + 1} </span>}
            <span class={endsOnly ? "visually-hidden" : undefined}>
              {choice || (endsOnly ? "" : i + 1)}
            </span>
          </label>
        ))}
      </div>
      {endsOnly && (
        <div class="scale-ends muted" aria-hidden="true">
          <span>{choices[0]}</span>
          <span>{choices.at(-1)}</span>
        </div>
      )}
      {optional && value && (
        <Button label="Clear" class="button quiet small" onClick={() => onType("")} />
      )}
      {mistake !== undefined && (
        <p class="problem" role="alert">
          Not quite. {mistake}
        </p>
      )}
    </fieldset>
  );
}

function Entry({ question, value, onType }: FieldProps) {
  const { id, type, optional, min, max } = question;
  // The field keeps its own text, since a number that is half typed has no value yet.
  const [defaultValue] = useState(value);
  const onInput = (event: { currentTarget: { value: string } }) =>
    onType(event.currentTarget.value);
  const shared = { id: `question-${id}`, name: id, required: !optional, defaultValue, onInput };
  return (
    <div class="question">
      <label for={shared.id}>
        <Wording question={question} />
      </label>
      {type === "number" ? (
        <input type="number" step="any" {...shared} {...{ min, max }} />
      ) : (
        <textarea rows={4} maxLength={LONGEST_TEXT} {...shared} />
      )}
    </div>
  );
}

function answersIn(typed: Typed, questions: readonly Question[]): Answers {
  return Object.fromEntries(
    questions.flatMap(({ id, type }) => {
      const value = typed.get(id);
      return value ? [[id, type === "likert" || type === "number" ? Number(value) : value]] : [];
    }),
  );
}

interface QuestionsProps {
  page: PageOf<"check" | "questions">;
  draft: Draft;
  onDone(answers: Answers): Promise<void>;
  /** Given once it is known that this page has been handed in from elsewhere. */
  onSkip: (() => void) | undefined;
}

export function Questions({ page, draft, onDone, onSkip }: QuestionsProps) {
  const [typed, setTyped] = useState(draft.read);
  const onType = (id: string, value: string) =>
    setTyped((before) => {
      const now = new Map(before).set(id, value);
      draft.write(now);
      return now;
    });
  const { run, problem } = useAction();
  const mistakes = page.kind === "check" ? page.mistakes : undefined;
  useEffect(() => {
    document.querySelector(".missed")?.scrollIntoView({ block: "center" });
  }, [mistakes]);
  const submit = (event: Event) => {
    event.preventDefault();
    const answers = answersIn(typed, page.questions);
    void run(() => onDone(answers));
  };
  const about = page.number > 0 ? `About game ${page.number}` : "A few questions";
  return (
    <Sheet heading={page.kind === "check" ? "Check your understanding" : about}>
      <Markdown text={page.text} />
      <form autocomplete="off" onSubmit={submit}>
        {page.questions.map((question) => {
          const { id, type } = question;
          const field = {
            question,
            value: typed.get(id) ?? "",
            onType: (value: string) => onType(id, value),
          };
          return type === "likert" || type === "choice" ? (
            <Options key={id} {...field} mistake={mistakes?.[id]} />
          ) : (
            <Entry key={id} {...field} />
          );
        })}
        {problem}
        {onSkip ? (
          <Button label="Go on with the first answers" class="button primary" onClick={onSkip} />
        ) : (
          <Button type="submit" label="Continue" class="button primary" />
        )}
      </form>
    </Sheet>
  );
}
