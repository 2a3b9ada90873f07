// A card at full size, and as a chip within a line of text.

import { rays, SuitIcon, SuitShape } from "./art";
import type { Knowledge } from "./knowledge";
import { type Clue, type Identity, RAINBOW, RANKS, rankOf, suitOf } from "./view";
import { cardName } from "./words";

const NOTHING: Knowledge = { suits: null, ranks: null };
const BURST = rays(16, 19, 25) + rays(16, 21, 21.5, 0.5) + rays(16, 27, 27.2, 0.5);

const single = <T,>(values: T[] | null) => (values?.length === 1 ? values[0] : undefined);

interface RowProps {
  all: readonly Clue[];
  open: readonly Clue[];
  y: number;
  size: number;
}

function Mark({ value, x, y, size }: { value: Clue; x: number; y: number; size: number }) {
  return typeof value === "number" ? (
    <text x={x} y={y + size * 0.46} font-size={size * 1.3}>
      {value}
    </text>
  ) : (
    <g class={`hb-glow hb-${value}`}>
      <SuitShape suit={value} x={x} y={y} size={size} />
    </g>
  );
}

/** Each of many values keeps its place, so that a gap says what has been ruled out. */
function OpenValues({ all, open, y, size }: RowProps) {
  const few = open.length <= 2;
  const shown = few ? open : all;
  const pitch = few ? size + 3 : 54 / all.length;
  return (
    <>
      {shown.map((value, i) => {
        const x = 30 + pitch * (i - (shown.length - 1) / 2);
        if (!open.includes(value)) return <circle key={value} cx={x} cy={y} r=".8" opacity=".4" />;
        return <Mark key={value} value={value} x={x} y={y} size={few ? size : 8} />;
      })}
    </>
  );
}

/** The dark strip that shows what the holder knows. */
function Strip({ known, suits }: { known: Knowledge; suits: readonly string[] }) {
  let rows: Pick<RowProps, "all" | "open">[] = [];
  if (known.suits) rows.push({ all: suits, open: known.suits });
  if (known.ranks) rows.push({ all: RANKS, open: known.ranks });
  if (rows.length === 0) return null;
  if (rows.every(({ open }) => open.length === 1)) {
    rows = [{ all: [], open: rows.flatMap(({ open }) => open) }];
  }
  const alone = rows.length === 1;
  return (
    <g class="hb-strip">
      <rect y={alone ? 66 : 60} width="60" height="24" />
      {rows.map((row, i) => (
        <OpenValues key={i} {...row} y={alone ? 75 : 66.5 + 11 * i} size={alone ? 11 : 9} />
      ))}
    </g>
  );
}

interface FaceProps {
  /** Null for a card that the viewer cannot see. */
  card: Identity | null;
  known?: Knowledge;
  /** Those of the game. */
  suits?: readonly string[];
}

export function Face({ card, known = NOTHING, suits = [] }: FaceProps) {
  const suit = card ? suitOf(card) : single(known.suits);
  const rank = card ? rankOf(card) : single(known.ranks);
  // One colour hint leaves that colour and rainbow.
  const either = !suit && known.suits?.length === 2 && known.suits[1] === RAINBOW;
  const tint = either ? `${known.suits?.[0]} hb-or-rainbow` : (suit ?? "unknown");
  // A hidden card shows what is certain on its face, which leaves the rest for the strip.
  const rest = card
    ? known
    : { suits: suit ? null : known.suits, ranks: rank ? null : known.ranks };
  return (
    <span class={`hb-face hb-${tint}${card ? "" : " hb-hidden"}`}>
      <svg viewBox="0 0 60 84" aria-hidden="true">
        <path class="hb-burst" d={BURST} transform="translate(30 38)" />
        {suit && <SuitShape suit={suit} x={11} y={11} size={13} />}
        {suit && <SuitShape suit={suit} x={49} y={74} size={11} />}
        <text x="30" y={rank ? 50 : 47} font-size={rank ? 34 : 24} opacity={rank ? 1 : 0.6}>
          {rank ?? "?"}
        </text>
        <Strip known={rest} suits={suits} />
      </svg>
    </span>
  );
}

export function CardChip({ card }: { card: Identity }) {
  return (
    <span class={`hb-chip hb-${suitOf(card)}`} role="img" aria-label={cardName(card)}>
      <SuitIcon suit={suitOf(card)} />
      {rankOf(card)}
    </span>
  );
}

export function ClueChip({ clue }: { clue: Clue }) {
  const isRank = typeof clue === "number";
  return (
    <span class={`hb-chip hb-${isRank ? "rank" : clue}`} role="img" aria-label={`${clue}`}>
      {isRank ? clue : <SuitIcon suit={clue} />}
    </span>
  );
}
