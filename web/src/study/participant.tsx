// The way into a study. Until someone agrees, nothing about them is sent or kept.

import { useState } from "preact/hooks";
import { request, useLoaded } from "../site/api";
import { Loading } from "../site/layout";
import { Button } from "../ui/controls";
import { sentence } from "../ui/words";
import { keepToken, keptToken, newToken, requestWith } from "./api";
import { Course } from "./course";
import { Frame, Sheet, useAction } from "./frame";
import { Markdown } from "./markdown";
import { type Invitation, type Joining, type Progress, studyRoutes } from "./protocol";

const farewells = {
  declined: ["Thank you all the same", "Nothing about you has been kept. You can close this tab."],
  withdrawn: ["You have withdrawn", "Your answers and games are deleted. You can close this tab."],
  full: ["This study is full", "It has all the participants that it needs. Thank you for coming."],
  unnamed: ["Your link has no id", "Open the study again from the place that invited you."],
} as const;

interface Arrival {
  invitation: Invitation;
  recruit: string;
  token: string;
  progress: Progress | null;
}

async function arrive(): Promise<Arrival> {
  const invitation = await request<Invitation>(studyRoutes.invitation);
  const recruit = new URLSearchParams(location.search).get(invitation.id_parameter)?.trim() ?? "";
  const kept = keptToken(invitation.id, recruit);
  const known = kept
    ? await requestWith<Progress | { page: null }>(kept, studyRoutes.progress)
    : null;
  return { invitation, recruit, token: kept || newToken(), progress: known?.page ? known : null };
}

interface ConsentProps {
  invitation: Invitation;
  onAgree(): Promise<void>;
  onDecline(): void;
}

function Consent({
  invitation: { consent, consent_version, game },
  onAgree,
  onDecline,
}: ConsentProps) {
  const { run, problem } = useAction();
  return (
    <Sheet heading={consent ? "Before you take part" : "Welcome"}>
      <Markdown
        text={consent || `In this study you play ${game.title} with a computer teammate.`}
      />
      {problem}
      <div class="row wrap">
        <Button
          label={consent ? "I agree to take part" : "Begin"}
          class="button primary"
          onClick={() => run(onAgree)}
        />
        {consent && <Button label="I do not agree" onClick={onDecline} />}
      </div>
      {consent && <small class="muted">Version {consent_version} of this text.</small>}
    </Sheet>
  );
}

function Visit({ invitation, recruit, token, progress }: Arrival) {
  const [start, setStart] = useState(progress);
  const unnamed = invitation.id_required && !recruit;
  const [farewell, setFarewell] = useState<keyof typeof farewells | null>(
    progress ? null : invitation.full ? "full" : unnamed ? "unnamed" : null,
  );
  const onAgree = async () => {
    // Another tab may have been quicker.
    const own = keptToken(invitation.id, recruit);
    if (own && own !== token) return location.reload();
    keepToken(invitation.id, recruit, token);
    const consent = invitation.consent_digest;
    const joining: Joining = { id: recruit, consent, scripted: navigator.webdriver };
    setStart(await requestWith<Progress>(token, studyRoutes.join, joining));
  };
  const onWithdrawn = () => {
    keepToken(invitation.id, recruit, "");
    setFarewell("withdrawn");
  };
  if (start && !farewell) return <Course {...{ invitation, token, start, onWithdrawn }} />;
  return (
    <Frame title={invitation.title}>
      {farewell ? (
        <Sheet heading={farewells[farewell][0]}>
          <p>{farewells[farewell][1]}</p>
        </Sheet>
      ) : (
        <Consent {...{ invitation, onAgree }} onDecline={() => setFarewell("declined")} />
      )}
    </Frame>
  );
}

export function ParticipantPage() {
  const { value, error } = useLoaded("arrival", arrive, (loaded) => (loaded ? null : 3000));
  if (value) return <Visit {...value} />;
  if (!error) return <Loading />;
  return (
    <Frame title="Study">
      <Sheet heading="No study answers here">
        <p>{sentence(error)} Trying again…</p>
      </Sheet>
    </Frame>
  );
}
