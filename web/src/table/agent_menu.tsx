// Choosing among the agents that can take a seat in a room.

import { useState } from "preact/hooks";
import { type FitAgents, type GameDescription, routes } from "../protocol";
import { request, useLoaded } from "../site/api";
import { Button, Dialog } from "../ui/controls";
import { firstSentence, inWords, sentence, shortName } from "../ui/words";

const RETRY_MS = 2000;

interface AgentChoiceProps {
  room: string;
  game: GameDescription;
  onChoose(spec: string): void;
}

/** "Level: basic." for "conventions:level=basic", whose summary is that of "conventions". */
function parametersOf(spec: string): string {
  const parameters = spec.split(":")[1]?.replaceAll("=", ": ");
  return parameters ? ` ${sentence(inWords(parameters))}` : "";
}

export function AgentList({ room, game, onChoose }: AgentChoiceProps) {
  const { value: fit, error } = useLoaded(
    room,
    () => request<FitAgents>(routes.agents(room)),
    (loaded) => (loaded ? null : RETRY_MS),
  );
  if (!fit) return <p class="muted">{error ? `${sentence(error)} Trying again…` : "Loading…"}</p>;
  const suggested = (spec: string) => Number(spec === game.companion);
  const agents = game.agents
    .filter(({ spec }) => fit.agents.includes(spec))
    .sort((a, b) => suggested(b.spec) - suggested(a.spec));
  return (
    <ul class="agent-list">
      {agents.map(({ spec, summary, ceiling }) => (
        <li key={spec}>
          <button type="button" onClick={() => onChoose(spec)}>
            <b>{shortName(spec)}</b>
            {spec === game.companion && <span class="chip good">suggested</span>}
            {ceiling && <span class="chip warning">ceiling: sees hidden cards</span>}
            {summary && <small>{firstSentence(summary) + parametersOf(spec)}</small>}
          </button>
        </li>
      ))}
    </ul>
  );
}

export function AgentMenu({ label, onChoose, ...choice }: AgentChoiceProps & { label: string }) {
  const [open, setOpen] = useState(false);
  const choose = (spec: string) => {
    setOpen(false);
    onChoose(spec);
  };
  return (
    <>
      <Button label={label} class="button small" onClick={() => setOpen(true)} />
      {open && (
        <Dialog title="Choose an agent" onClose={() => setOpen(false)}>
          <AgentList {...choice} onChoose={choose} />
        </Dialog>
      )}
    </>
  );
}
