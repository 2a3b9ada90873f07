import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { Flights } from "./flights";
import { Hand } from "./hand";
import { History } from "./history";
import { helpFrom } from "./knowledge";
import { Introduction } from "./meanings";
import { Piles } from "./piles";
import { Sky } from "./sky";
import type { Selection, Table } from "./table";
import { type Clue, type Identity, ownSeat, type Props, parseMove } from "./view";

export function Board(props: Props) {
  const { view, steps, advised } = props;
  const players = view.hands.length;
  const hands = useRef<HTMLDivElement>(null);
  const [selection, setSelection] = useState<Selection | null>(null);
  const [preview, setPreview] = useState<Clue | null>(null);
  const [sought, seek] = useState<Identity | null>(null);
  const history = useMemo(() => new History(steps), [steps]);

  const select = (next: Selection | null) => {
    setSelection(next);
    setPreview(null);
  };
  const offers = props.legal.flatMap((moves, seat) =>
    moves.map((move) => ({
      move: parseMove({ seat, move }, players),
      advised: advised?.seat === seat && advised.move === move,
      make() {
        select(null);
        props.onMove(seat, move);
      },
    })),
  );
  const table: Table = {
    ...props,
    help: helpFrom(props.preferences.values.help),
    history,
    offers,
    advice: advised && { ...parseMove(advised, players), seat: advised.seat },
    selection,
    select,
    preview: offers.length > 0 ? preview : null,
    setPreview,
    sought,
    seek,
  };

  useEffect(() => {
    const closeIfOutside = ({ target }: PointerEvent) => {
      if (target instanceof Element && !target.closest(".hb-panel, .hb-opener")) select(null);
    };
    document.addEventListener("click", closeIfOutside);
    return () => document.removeEventListener("click", closeIfOutside);
  }, []);

  // A card that is played takes the focus with it, which would send a keyboard to the page's top.
  const hadFocus = hands.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    if (!hadFocus || document.activeElement !== document.body) return;
    hands.current?.querySelector<HTMLElement>(".hb-own .hb-card")?.focus({ preventScroll: true });
  });

  // In order of play, ending with the viewer.
  const first = (ownSeat(props) ?? -1) + 1;
  const seats = view.hands.map((_, i) => (first + i) % players);
  return (
    <Flights turn={steps.length} animate={props.fresh > 0 && !props.reducedMotion}>
      <Introduction table={table} />
      <div
        class={`hb${players > 3 ? " hb-crowd" : ""}`}
        style={{
          "--players": players,
          "--pairs": Math.ceil(players / 2),
          "--slots": props.options.hand_size,
        }}
      >
        <Sky table={table} />
        <div class="hb-hands" ref={hands}>
          {seats.map((seat) => (
            <Hand key={seat} table={table} seat={seat} />
          ))}
        </div>
        <Piles table={table} />
      </div>
    </Flights>
  );
}
