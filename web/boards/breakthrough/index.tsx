// The Breakthrough board.

import { useState } from "preact/hooks";
import type { BoardModule } from "../../src/board";
import { Piece } from "./pieces";
import { Squares } from "./squares";
import { ends, type Happening, ownerOf, type Props, SIDES, type View } from "./view";
import "./board.css";

function Side({ props, seat, up }: { props: Props; seat: 0 | 1; up: boolean }) {
  const { view, names, toAct } = props;
  const left = (seat === 0 ? view.white : view.black).length;
  return (
    <p class="bt-side">
      <svg viewBox="-42 -42 84 86" aria-hidden="true">
        <Piece seat={seat} up={up} />
      </svg>
      <b>{names[seat]}</b>
      <span class="muted">
        {SIDES[seat]}, {left} {left === 1 ? "piece" : "pieces"}
      </span>
      {toAct.includes(seat) && <span class="chip bt-turn">to move</span>}
      {view.winner === seat && <span class="chip bt-turn">won</span>}
    </p>
  );
}

/** White's share of the bar grows from White's side of the board. */
function Evaluation({ white, flipped }: { white: number; flipped: boolean }) {
  const proved = white === 0 || white === 1;
  const share = proved ? 100 * white : Math.min(99, Math.max(1, Math.round(100 * white)));
  const leads = share >= 50;
  const label = `${SIDES[leads ? 0 : 1]}'s chance of winning: ${Math.max(share, 100 - share)}%`;
  return (
    <div
      class={`bt-bar${flipped ? " bt-flipped" : ""}`}
      role="img"
      aria-label={label}
      title={label}
    >
      <i style={{ height: `${share}%` }} />
      <b class={leads ? "bt-for-white" : "bt-for-black"}>{Math.max(share, 100 - share)}</b>
    </div>
  );
}

function Board(props: Props) {
  const [turned, setTurned] = useState(false);
  const flipped = turned !== (props.seats.length === 1 && props.seats[0] === 1);
  const white = props.evaluation?.[0];
  return (
    <div class="bt">
      <Side props={props} seat={flipped ? 0 : 1} up={false} />
      <div class="bt-middle">
        <Squares {...props} flipped={flipped} />
        {white !== undefined && <Evaluation white={white} flipped={flipped} />}
      </div>
      <div class="bt-foot">
        <Side props={props} seat={flipped ? 1 : 0} up={true} />
        <button type="button" class="button small quiet" onClick={() => setTurned(!turned)}>
          Flip
        </button>
      </div>
    </div>
  );
}

function HowToPlay() {
  return (
    <>
      <p>
        It is a race: get one piece to the far side of the board, or take every enemy piece. White
        starts, and there are no draws.
      </p>
      <h3>Moving</h3>
      <p>
        A piece steps one square forward, straight or diagonally. It captures only diagonally, so an
        enemy straight ahead blocks it. You never have to capture.
      </p>
      <p>
        Drag a piece, or click it and then a marked square. By keyboard, use the arrows and Enter.
      </p>
      <h3>A tip</h3>
      <p>
        Advance pieces that guard each other, and leave your back row at home for as long as you
        can: only it can stop a piece that is one step from winning.
      </p>
    </>
  );
}

export default {
  Board,
  HowToPlay,
  seatLabel: (seat) => SIDES[seat] ?? "",
  moveLabel({ move }, _setting, view) {
    const [from, to] = ends(move);
    return `${from} ${ownerOf(view, to) === null ? "to" : "takes"} ${to}`;
  },
  resultText(_setting, { winner, white, black }) {
    if (winner === null) return "Neither side broke through.";
    const wipedOut = white.length === 0 || black.length === 0;
    return `${SIDES[winner]} ${wipedOut ? "took the last piece" : "broke through"}.`;
  },
} satisfies BoardModule<View, Happening>;
