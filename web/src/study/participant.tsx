// The way into a study. Until someone agrees, nothing about them is sent or kept.

import { useState } from "preact/hooks";
import { useLoaded } from "../site/api";
import { Loading } from "../site/layout";
import { Button } from "../ui/controls";
import { sentence } from "../ui/words";
import { newToken, requestWith } from "./api";
import { type Arrival, arrive, type Place } from "./arrival";
import { Course } from "./course";
import { Frame, Sheet, useAction } from "./frame";
import { forgetToken, keepForReload, keepToken, keptTokens } from "./kept";
import { Markdown } from "./markdown";
import { type Invitation, type Joining, type Progress, studyRoutes } from "./protocol";

const farewells = {
  declined: ["Thank you all the same", "Nothing about you has been kept. You can close this tab."],
  withdrawn: ["You have withdrawn", "Your answers and games are deleted. You can close this tab."],
  full: ["This study is full", "It has all the participants that it needs. Thank you for coming."],
  unnamed: ["Your link has no id", "Open the study again from the place that invited you."],
} as const;

interface ReturnProps {
  places: readonly Place[];
  onReturn(place: Place): void;
  onNew(): void;
}

function Return({ places, onReturn, onNew }: ReturnProps) {
  const began = (seconds: number) =>
    new Date(seconds * 1000).toLocaleString("en", { dateStyle: "medium", timeStyle: "short" });
  return (
    <Sheet heading="Have you been here before?">
      <p>
        Someone has already begun this study in this browser. Go on from there only if that was you.
      </p>
      <Button label="No, I am new here" class="button primary" onClick={onNew} />
      {places.map((place) => (
        <Button
          key={place.token}
          label={`Yes, I began on ${began(place.progress.joined)}, as ${place.progress.participant}`}
          class="button returning"
          onClick={() => onReturn(place)}
        />
      ))}
    </Sheet>
  );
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

function Visit({ invitation, owner, tokens, own, offered }: Arrival) {
  const [place, setPlace] = useState(own);
  const [asking, setAsking] = useState(offered.length > 0);
  const [left, setLeft] = useState<"declined" | "withdrawn">();
  // With an id, a request to join whose answer was lost is sent again under the same token.
  const [token] = useState(() => (owner.recruit && tokens[0]) || newToken());
  const enter = (entered: Place) => {
    keepForReload(entered.token);
    setPlace(entered);
  };
  const onAgree = async () => {
    // Another tab may have been quicker.
    const latest = keptTokens(owner)[0];
    if (latest && latest !== token && !tokens.includes(latest)) return location.reload();
    keepToken(owner, token);
    keepForReload(token);
    const consent = invitation.consent_digest;
    const joining: Joining = { id: owner.recruit, consent, scripted: navigator.webdriver };
    enter({ token, progress: await requestWith<Progress>(token, studyRoutes.join, joining) });
  };
  if (place && !left) {
    const onWithdrawn = () => {
      forgetToken(owner, place.token);
      setLeft("withdrawn");
    };
    return <Course {...{ invitation, onWithdrawn }} token={place.token} start={place.progress} />;
  }

  function content() {
    if (asking && !left) {
      return <Return places={offered} onReturn={enter} onNew={() => setAsking(false)} />;
    }
    const unnamed = invitation.id_required && !owner.recruit;
    const farewell = left ?? (invitation.full ? "full" : unnamed && "unnamed");
    if (!farewell) {
      return <Consent {...{ invitation, onAgree }} onDecline={() => setLeft("declined")} />;
    }
    return (
      <Sheet heading={farewells[farewell][0]}>
        <p>{farewells[farewell][1]}</p>
      </Sheet>
    );
  }
  return <Frame title={invitation.title}>{content()}</Frame>;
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
