// The row above the map: cures and cubes, outbreaks, epidemics, and the two decks.

import { counted } from "../../../src/ui/words";
import { Icon, lookOf } from "../art";
import type { Table, Topic } from "../table";
import { CARDS_PER_DRAW, epidemicChance, type View } from "../view";
import { percent } from "../words";

/** Fewer than a bad chain of outbreaks can take. */
const FEW_CUBES = 6;
/** A longer track would not fit beside the others on a phone. */
const MOST_PIPS = 12;

export function Pips({ filled, count }: { filled: number; count: number }) {
  return (
    <span class="pd-pips" aria-hidden="true">
      {Array.from({ length: count }, (_, pip) => (
        <i key={pip} class={pip < filled ? "pd-on" : undefined} />
      ))}
    </span>
  );
}

function Disease({ view, color, left }: { view: View; color: string; left: number }) {
  const look = lookOf(view, color);
  const cured = view.cured.includes(color);
  const gone = view.eradicated.includes(color);
  const cure = gone ? "eradicated" : cured ? "cured" : "not cured";
  const label = `${color}: ${cure}, ${counted(left, "cube")} in the supply`;
  return (
    <div
      class={`pd-disease${cured ? " pd-cured" : ""}`}
      style={look.style}
      role="img"
      aria-label={label}
      title={label}
      data-place={`disease ${color}`}
      data-place-name={`the ${color} disease`}
    >
      <svg viewBox="-13 -17 26 32" aria-hidden="true">
        <path class="pd-flask" d="M-5.5-15.5h11M-4-15.5v6.5a11.5 11.5 0 1 0 8 0v-6.5" />
        <path class="pd-sign" d={look.shape} transform="translate(0 2) scale(1.15)" />
      </svg>
      <span>
        <b class={left < FEW_CUBES && !gone ? "pd-alarm" : undefined}>{left}</b>
        <small>{look.obvious ? "cubes" : color}</small>
        {cured && <small class="pd-cure">{gone ? "Gone" : "Cured"}</small>}
      </span>
    </div>
  );
}

export function Tracks({ table }: { table: Table }) {
  const { view, topic } = table;
  const limit = view.numbers.outbreak_limit;
  const draws = Math.floor(view.deck_size / CARDS_PER_DRAW);
  const opens = (kind: Extract<Topic["kind"], `${string} cards`>) => ({
    class: "pd-track",
    "aria-expanded": topic?.kind === kind,
    "data-place": kind,
    "data-place-name": `the ${kind}`,
    onClick: () => table.open(topic?.kind === kind ? null : { kind }),
  });
  return (
    <div class="pd-tracks">
      <div class="pd-track pd-diseases">
        {Object.entries(view.supply).map(([color, left]) => (
          <Disease key={color} view={view} color={color} left={left} />
        ))}
      </div>
      <div
        class="pd-track pd-outbreaks"
        data-place="outbreak track"
        data-place-name="the outbreaks"
      >
        <span>
          Outbreaks{" "}
          <b class={view.outbreaks >= limit - 2 ? "pd-alarm" : undefined}>
            {view.outbreaks} of {limit}
          </b>
        </span>
        {limit <= MOST_PIPS && <Pips filled={view.outbreaks} count={limit} />}
      </div>
      <div
        class="pd-track pd-epidemics"
        data-place="epidemic track"
        data-place-name="the epidemics"
      >
        <span>
          Epidemics{" "}
          <b>
            {view.epidemics} of {view.epidemics_in_all}
          </b>
        </span>
        <small>{percent(epidemicChance(view))} in the next draw</small>
      </div>
      <button type="button" {...opens("infection cards")}>
        <span>
          Infection rate <b>{view.infection_rate}</b>
        </span>
        <small>
          {view.quiet_night ? (
            <>
              <Icon name="moon" /> Quiet night
            </>
          ) : (
            counted(view.infection_discards.length, "discard")
          )}
        </small>
      </button>
      <button type="button" {...opens("player cards")}>
        <span>
          Player cards <b>{view.deck_size}</b>
        </span>
        <small class={draws <= 2 ? "pd-alarm" : undefined}>{counted(draws, "more draw")}</small>
      </button>
    </div>
  );
}
