// A questionnaire, or the check of understanding.

import { useEffect, useRef, useState } from "preact/hooks";
import { Button } from "../ui/controls";
import { Sheet, useAction } from "./frame";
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

function Options({ question, mistake }: { question: Question; mistake: string | undefined }) {
  const { id, type, choices, optional } = question;
  const group = useRef<HTMLFieldSetElement>(null);
  const [chosen, setChosen] = useState(false);
  const clear = () => {
    for (const input of group.current?.querySelectorAll("input") ?? []) input.checked = false;
    setChosen(false);
  };
  const scale = type === "likert";
  const endsOnly = scale && choices.slice(1, -1).every((label) => !label);
  return (
    <fieldset
      ref={group}
      class={mistake === undefined ? "question" : "question missed"}
      onChange={() => setChosen(true)}
    >
      <legend>
        <Wording question={question} />
      </legend>
      <div class={endsOnly ? "scale" : "answers"}>
        {choices.map((choice, i) => (
          <label key={i}>
            <input type="radio" name={id} value={scale ? i + 1 : choice} required={!optional} />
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
      {optional && chosen && <Button label="Clear" class="button quiet small" onClick={clear} />}
      {mistake !== undefined && (
        <p class="problem" role="alert">
          Not quite. {mistake}
        </p>
      )}
    </fieldset>
  );
}

function Entry({ question }: { question: Question }) {
  const { id, type, optional, min, max } = question;
  const shared = { id: `question-${id}`, name: id, required: !optional };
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

function answersIn(form: HTMLFormElement, questions: readonly Question[]): Answers {
  const data = new FormData(form);
  return Object.fromEntries(
    questions.flatMap(({ id, type }) => {
      const value = String(data.get(id) ?? "");
      return value ? [[id, type === "likert" || type === "number" ? Number(value) : value]] : [];
    }),
  );
}

interface QuestionsProps {
  page: PageOf<"check" | "questions">;
  onDone(answers: Answers): Promise<void>;
}

export function Questions({ page, onDone }: QuestionsProps) {
  const { run, problem } = useAction();
  const mistakes = page.kind === "check" ? page.mistakes : undefined;
  useEffect(() => {
    document.querySelector(".missed")?.scrollIntoView({ block: "center" });
  }, [mistakes]);
  const submit = (event: Event & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    const answers = answersIn(event.currentTarget, page.questions);
    void run(() => onDone(answers));
  };
  const about = page.number > 0 ? `About game ${page.number}` : "A few questions";
  return (
    <Sheet heading={page.kind === "check" ? "Check your understanding" : about}>
      <Markdown text={page.text} />
      <form autocomplete="off" onSubmit={submit}>
        {page.questions.map((question) =>
          question.type === "likert" || question.type === "choice" ? (
            <Options key={question.id} question={question} mistake={mistakes?.[question.id]} />
          ) : (
            <Entry key={question.id} question={question} />
          ),
        )}
        {problem}
        <Button type="submit" label="Continue" class="button primary" />
      </form>
    </Sheet>
  );
}
