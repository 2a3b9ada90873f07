// A participant's way from joining to the completion code. The server says which page is next.

import { useEffect, useState } from "preact/hooks";
import { useLoaded } from "../site/api";
import { useStored } from "../site/storage";
import { HowToPlayButton, useBoard, wantsText } from "../table/boards";
import { Button, DialogButton } from "../ui/controls";
import { toast } from "../ui/toast";
import { sentence } from "../ui/words";
import { progressOf, requestWith } from "./api";
import { Frame, Sheet, useAction } from "./frame";
import { Game } from "./game";
import { draftOf } from "./kept";
import { Lesson } from "./lesson";
import { Markdown } from "./markdown";
import {
  type Agreement,
  type Answers,
  type HandIn,
  type Invitation,
  type PageOf,
  type Progress,
  studyRoutes,
} from "./protocol";
import { Questions } from "./questions";

/** Half of the shortest time after which a study can count someone as dropped out. */
const PRESENCE_MS = 30_000;

/** Tells the server that someone who is typing or pointing has not dropped out. */
function usePresence(token: string, onPlaceLost: (progress: Progress) => void): void {
  useEffect(() => {
    let toldAt = 0;
    const tell = async () => {
      if (Date.now() - toldAt < PRESENCE_MS) return;
      toldAt = Date.now();
      const progress = await requestWith<Progress>(token, studyRoutes.presence, {}).catch(
        () => null,
      );
      if (progress?.page.kind === "no_place") onPlaceLost(progress);
    };
    const kinds = ["pointerdown", "keydown"];
    for (const kind of kinds) addEventListener(kind, tell, true);
    return () => {
      for (const kind of kinds) removeEventListener(kind, tell, true);
    };
  }, [token]);
}

function NoPlace() {
  return (
    <Sheet heading="This study has filled up">
      <p>
        You were away for a while, and your place has gone to someone else. If one comes free, your
        link will take you on from where you stopped. Withdraw deletes what you have done so far.
      </p>
    </Sheet>
  );
}

function Briefing({ page, onDone }: { page: PageOf<"briefing">; onDone(): Promise<void> }) {
  const { run, problem } = useAction();
  return (
    <Sheet heading={page.of > 1 ? `Game ${page.number} of ${page.of}` : "The game"}>
      <Markdown text={page.text || "Start when you are ready."} />
      {problem}
      <Button label="Start the game" class="button primary" onClick={() => run(onDone)} />
    </Sheet>
  );
}

function Done({ page, participant }: { page: PageOf<"done">; participant: string }) {
  const copy = () => navigator.clipboard.writeText(page.code).then(() => toast("Copied."));
  return (
    <Sheet heading="Thank you">
      <Markdown text={page.text || "You have finished the study."} />
      {page.code && (
        <div class="completion">
          <span class="muted">Your completion code</span>
          <code>{page.code}</code>
          {isSecureContext && <Button label="Copy" class="button small" onClick={copy} />}
        </div>
      )}
      {page.link && (
        <a href={page.link} class="button primary">
          Go back to finish
        </a>
      )}
      <p class="muted">
        If you write to the researchers, say that you are participant {participant}.
      </p>
    </Sheet>
  );
}

function Withdrawal({ token, onWithdraw }: { token: string; onWithdraw(): Promise<void> }) {
  const { value: agreed, error } = useLoaded(token, () =>
    requestWith<Agreement>(token, studyRoutes.consent),
  );
  const { run, problem } = useAction();
  return (
    <div class="stack">
      <p>
        You may leave at any time. Withdrawing deletes your answers and your games for good, and you
        cannot take part again.
      </p>
      <p>To take a break instead, close this tab. Your link brings you back in this browser.</p>
      {error && <p class="muted">What you agreed to cannot be shown. {sentence(error)}</p>}
      {agreed?.text && (
        <details>
          <summary>What you agreed to</summary>
          <Markdown text={agreed.text} />
          <small class="muted">Version {agreed.version} of this text.</small>
        </details>
      )}
      {problem}
      <Button
        label="Withdraw and delete my data"
        class="button danger"
        onClick={() => run(onWithdraw)}
      />
    </div>
  );
}

interface CourseProps {
  invitation: Invitation;
  token: string;
  start: Progress;
  onWithdrawn(): void;
}

export function Course({ invitation, token, start, onWithdrawn }: CourseProps) {
  const [{ participant, stop, stops, page }, setProgress] = useState(start);
  const [played, setPlayed] = useState<Record<string, string>>();
  const [plain] = useStored("plain");
  const text = wantsText(invitation.game.name, plain === "on");
  const { value: board, error } = useBoard(invitation.game.name, text);

  // Where another tab has got to, if this one's answers were refused for that reason.
  const [ahead, setAhead] = useState<Progress>();
  const draft = draftOf(token, stop);
  usePresence(token, setProgress);

  const goTo = (next: Progress) => {
    if (next.stop !== stop) draft.discard();
    setAhead(undefined);
    setProgress(next);
  };
  const onDone = async (answers?: Answers) => {
    const handIn: HandIn = { stop, answers };
    try {
      goTo(await requestWith<Progress>(token, studyRoutes.progress, handIn));
    } catch (failure) {
      const now = await progressOf(token);
      if (now?.page.kind === "no_place") return goTo(now);
      if (now && now.stop !== stop) setAhead(now);
      throw failure;
    }
  };
  const onWithdraw = () => requestWith(token, studyRoutes.withdraw, {}).then(onWithdrawn);

  function content() {
    if (page.kind === "no_place") return <NoPlace />;
    if (page.kind === "briefing") return <Briefing key={stop} {...{ page, onDone }} />;
    if (page.kind === "done") return <Done {...{ page, participant }} />;
    if (page.kind === "check" || page.kind === "questions") {
      return (
        <Questions key={stop} {...{ page, draft, onDone }} onSkip={ahead && (() => goTo(ahead))} />
      );
    }
    if (!board) return error && <Sheet heading="The game cannot be shown">{error}</Sheet>;
    const shared = { invitation, board, text, onDone };
    if (page.kind === "lesson") return <Lesson page={page} {...shared} />;
    return <Game key={`${stop} ${text}`} {...{ page, token }} {...shared} onSettings={setPlayed} />;
  }

  const shown = page.kind === "lesson" ? page.scene.settings : page.kind === "game" && played;
  const options = page.kind === "check" ? page.settings : shown;
  const tools = (
    <>
      {board && options && (
        <HowToPlayButton {...{ board, options }} summary={invitation.game.summary} />
      )}
      <DialogButton label="Withdraw" class="button quiet small">
        <Withdrawal token={token} onWithdraw={onWithdraw} />
      </DialogButton>
    </>
  );
  return (
    <Frame
      title={invitation.title}
      progress={(stop + 1) / stops}
      tools={tools}
      wide={page.kind === "lesson" || page.kind === "game"}
    >
      {content()}
    </Frame>
  );
}
