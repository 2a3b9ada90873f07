// A plan's journeys on the map. In a review, also those that were made, and where harm followed.

import "./plan_lines.css";
import type { SeatMove } from "../../../src/board";
import type { Table } from "../table";
import { neighborsOf, type View } from "../view";
import { Arrow, wayOut } from "./routes";

interface Journey {
  from: string;
  to: string;
}

function journeysOf(view: View, moves: readonly SeatMove[]): Journey[] {
  const pawns = view.players.map(({ city }) => city);
  const journeys: Journey[] = [];
  let mover = view.mover ?? view.current;
  let building = view.choice === "station_site";
  for (const { move } of moves) {
    const [verb = "", target = ""] = move.split(" ");
    if (/^(drive|direct|charter|shuttle|join|to)$/.test(verb) && !building) {
      journeys.push({ from: pawns[mover] ?? "", to: target });
      pawns[mover] = target;
    }
    mover = verb === "dispatch" || verb === "airlift" ? Number(target) : view.current;
    building = move === "play government_grant";
  }
  return journeys;
}

function Journeys({
  table,
  moves,
  kind,
}: {
  table: Table;
  moves: readonly SeatMove[];
  kind: string;
}) {
  const { atlas, view } = table;
  return (
    <g class={kind}>
      {journeysOf(view, moves).map((journey, index) => {
        const [from, to] = [atlas.sites.get(journey.from), atlas.sites.get(journey.to)];
        if (!from || !to) return null;
        const linked = neighborsOf(view, from.name).includes(to.name);
        const end = linked ? wayOut(atlas, from, to) : { ...to, edge: false };
        return (
          <g key={`${journey.from} ${journey.to} ${index}`}>
            <Arrow from={from} to={end} short={end.edge ? 2 : 14} />
            {end.edge && <Arrow from={wayOut(atlas, to, from)} to={to} short={14} />}
          </g>
        );
      })}
    </g>
  );
}

export function PlanLines({ table }: { table: Table }) {
  const { plan, sketch } = table.props;
  if (table.beat) return null;
  return (
    <g class="pd-plan">
      {sketch && <Journeys table={table} moves={sketch.played} kind="pd-played" />}
      <Journeys table={table} moves={sketch?.better ?? plan?.moves ?? []} kind="pd-way" />
      {sketch?.places.map((city) => {
        const site = table.atlas.sites.get(city);
        return site && <circle key={city} class="pd-harm" cx={site.x} cy={site.y} r="27" />;
      })}
    </g>
  );
}
