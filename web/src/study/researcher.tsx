// How a study is going. The token stands after the "#", which browsers never send.

import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { useLoaded } from "../site/api";
import { Loading } from "../site/layout";
import { useTitle } from "../site/router";
import { Button, Dialog, Segmented } from "../ui/controls";
import { ago, capitalised, sentence } from "../ui/words";
import { requestWith } from "./api";
import { Frame, Sheet, useAction } from "./frame";
import { type Cohort, type Counts, type Overview, studyRoutes } from "./protocol";

const REFRESH_MS = 5000;
const MOST_SHOWN = 25;

const kinds = {
  completed: "Completed",
  active: "Active",
  dropped: "Dropped out",
  withdrawn: "Withdrew",
} as const;
type Kind = keyof typeof kinds;
const allKinds = Object.keys(kinds) as Kind[];
type Tally = Counts & { withdrawn?: number };

const total = (tally: Tally) => allKinds.reduce((sum, kind) => sum + (tally[kind] ?? 0), 0);
const size = ({ arms }: Cohort) => arms.reduce((sum, arm) => sum + total(arm), 0);

function Bar({ tally, among }: { tally: Tally; among: readonly Tally[] }) {
  const most = Math.max(1, ...among.map(total));
  return (
    <div class="tally-bar" aria-hidden="true">
      {allKinds.map((kind) => (
        <span key={kind} class={kind} style={{ width: `${(100 * (tally[kind] ?? 0)) / most}%` }} />
      ))}
    </div>
  );
}

function Long({ text }: { text: string | null }) {
  return <span class="long">{text}</span>;
}

interface ListingProps {
  title: string;
  note: ComponentChildren;
  /** A heading that starts with "#" is that of numbers, and one with "~" is not shown. */
  headings: string[];
  rows: ComponentChildren[][];
}

function Listing({ title, note, headings, rows }: ListingProps) {
  const kind = (column: number) => (headings[column]?.startsWith("#") ? "figure" : undefined);
  return (
    <div class="panel listing">
      <h2>{title}</h2>
      <div class="muted">{note}</div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it. */}
      <section aria-label={title} tabIndex={0}>
        <table>
          <thead>
            <tr>
              {headings.map((heading, i) => (
                <th key={heading} class={kind(i)}>
                  <span class={heading.startsWith("~") ? "visually-hidden" : undefined}>
                    {heading.replace(/^[#~]/, "")}
                  </span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {rows.map((row, n) => (
              <tr key={n}>
                {row.map((cell, i) => (
                  <td key={i} class={kind(i)}>
                    {cell}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      </section>
    </div>
  );
}

interface CohortProps {
  overview: Overview;
  cohort: Cohort;
  onWithdraw(label: string): Promise<void>;
}

function Participants({ overview, cohort, onWithdraw }: CohortProps) {
  const [sought, setSought] = useState("");
  const [doomed, setDoomed] = useState("");
  const { run, problem } = useAction();
  const found = cohort.participants.filter(({ label, recruit }) =>
    `${label} ${recruit}`.toLowerCase().includes(sought.trim().toLowerCase()),
  );
  const note = (
    <div class="row wrap">
      <input
        type="search"
        aria-label="Find a participant"
        placeholder="Find by number or id"
        onInput={(event) => setSought(event.currentTarget.value)}
      />
      {found.length > MOST_SHOWN && `The latest ${MOST_SHOWN} are shown.`}
    </div>
  );
  const order = overview.within ? "Order" : "Condition";
  return (
    <>
      <Listing
        title="Participants"
        note={note}
        headings={["Participant", "Id", "Status", "Stage", order, "Last seen", "~Withdrawal"]}
        rows={found
          .slice(0, MOST_SHOWN)
          .map(({ label, recruit, status, stage, arm, seen }) => [
            label,
            <Long key="id" text={recruit} />,
            kinds[status],
            capitalised(stage),
            <Long key="arm" text={arm} />,
            ago(seen),
            <Button
              key={label}
              label="Withdraw"
              aria-label={`Withdraw ${label}`}
              class="button quiet small"
              onClick={() => setDoomed(label)}
            />,
          ])}
      />
      {doomed && (
        <Dialog title={`Withdraw ${doomed}?`} onClose={() => setDoomed("")}>
          <div class="stack">
            <p>
              This deletes their answers and games for good. The exports and reports in the data
              folder go too. Copies that you have edited, or keep elsewhere, are yours to delete.
            </p>
            {problem}
            <Button
              label="Delete their data"
              class="button danger"
              onClick={() => run(() => onWithdraw(doomed).then(() => setDoomed("")))}
            />
          </div>
        </Dialog>
      )}
    </>
  );
}

function CohortView(props: CohortProps) {
  const { overview, cohort } = props;
  const { arms, stages, conditions } = cohort;
  const assigned = arms.filter(({ name }) => name !== null);
  const warnings = cohort.scripted
    ? ["These participants are scripted: they are programs, not people.", ...cohort.cautions]
    : cohort.cautions;
  return (
    <>
      {warnings.map((warning) => (
        <p key={warning} class="caution">
          {warning}
        </p>
      ))}
      <dl class="totals">
        <div class="panel">
          <dt>Began</dt>
          <dd>{size(cohort)}</dd>
        </div>
        {allKinds.map((kind) => (
          <div key={kind} class="panel">
            <dt>
              <span class={`swatch ${kind}`} /> {kinds[kind]}
            </dt>
            <dd>{arms.reduce((sum, arm) => sum + arm[kind], 0)}</dd>
          </div>
        ))}
      </dl>
      <Listing
        title="Balance"
        note="Each participant is assigned as their first game starts."
        headings={[
          overview.within ? "Order" : "Condition",
          "#Assigned",
          ...allKinds.map((kind) => `#${kinds[kind]}`),
          "~Chart",
        ]}
        rows={assigned.map((arm) => [
          <Long key="arm" text={arm.name} />,
          total(arm),
          ...allKinds.map((kind) => arm[kind]),
          <Bar key="bar" tally={arm} among={assigned} />,
        ])}
      />
      <div class="listings">
        <Listing
          title="Those under way"
          note={`Silence for ${overview.dropped_after_minutes} minutes counts as dropping out.`}
          headings={["Stage", "#Active", "#Dropped out", "~Chart"]}
          rows={stages
            .slice(0, -1)
            .map((stage, _, all) => [
              capitalised(stage.name),
              stage.active,
              stage.dropped,
              <Bar key="bar" tally={stage} among={all} />,
            ])}
        />
        <Listing
          title="Conditions"
          note="A late move came after the pace, and may give its agent away."
          headings={["Condition", "Agent", "#Games begun", "#Late moves"]}
          rows={conditions.map(({ name, agent, ceiling, games, late_moves }) => [
            <Long key="name" text={name} />,
            <Long key="agent" text={ceiling ? `${agent} (ceiling: sees hidden cards)` : agent} />,
            games,
            late_moves,
          ])}
        />
      </div>
      <Participants {...props} />
    </>
  );
}

function Progress({ token }: { token: string }) {
  const [fresh, setFresh] = useState<Overview>();
  const [wanted, setWanted] = useState<"people" | "scripted">();
  const load = () => requestWith<Overview>(token, studyRoutes.overview).then(setFresh);
  const { error } = useLoaded("overview", load, () => REFRESH_MS);
  useTitle("Progress");
  const [people, scripted] = fresh?.cohorts ?? [];
  if (!fresh || !people || !scripted) {
    if (!error) return <Loading />;
    return (
      <Frame title="Study">
        <Sheet heading="This page cannot be shown">{sentence(error)}</Sheet>
      </Frame>
    );
  }
  const shown = wanted ?? (size(people) === 0 && size(scripted) > 0 ? "scripted" : "people");
  const onWithdraw = (label: string) =>
    requestWith(token, studyRoutes.withdrawOther(label), {}).then(load);
  return (
    <Frame title={fresh.title}>
      <div class="overview">
        {error && <p class="caution">{sentence(error)} These figures may be old.</p>}
        {size(scripted) > 0 && (
          <Segmented<"people" | "scripted">
            label="Whom to show"
            choices={{
              people: `People (${size(people)})`,
              scripted: `Scripted (${size(scripted)})`,
            }}
            value={shown}
            onChange={setWanted}
          />
        )}
        <CohortView
          overview={fresh}
          cohort={shown === "people" ? people : scripted}
          onWithdraw={onWithdraw}
        />
      </div>
    </Frame>
  );
}

export function ResearcherPage() {
  const [hash, setHash] = useState(location.hash);
  // A link that differs only after the "#" does not load the page again.
  useEffect(() => {
    const follow = () => setHash(location.hash);
    follow();
    addEventListener("hashchange", follow);
    return () => removeEventListener("hashchange", follow);
  }, []);
  return <Progress key={hash} token={hash.slice(1)} />;
}
