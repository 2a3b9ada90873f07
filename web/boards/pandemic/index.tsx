// The Pandemic board.

import { useEffect, useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import type { BoardModule } from "../../src/board";
import { useAutopilot } from "./autopilot";
import { logLines } from "./beats";
import { atlasOf } from "./map/atlas";
import { WorldMap } from "./map/map";
import { type Offer, offersFor } from "./offers";
import { EndTurnQuestion } from "./panels/end_turn";
import { HowToPlay } from "./panels/how_to_play";
import { Players } from "./panels/players";
import { Prompt, Recap } from "./panels/prompt";
import { Tracks } from "./panels/tracks";
import { usePlayback } from "./playback";
import { CardPicker, Outlook } from "./real_table/cards";
import { Setup } from "./real_table/setup";
import type { Table, Topic } from "./table";
import { type Happening, own, type Props, type View } from "./view";
import { planRules } from "./windows";
import { condensed, moveLabel, resultText, roleLabel } from "./words";
import "./panels/hands.css";
import "./map/map.css";
import "./map/overview.css";
import "./panels/sheet.css";
import "./table.css";

function Board(props: Props) {
  const atlas = useMemo(() => atlasOf(props.view.map), [JSON.stringify(props.view.map)]);
  const playback = usePlayback(props);
  const pilot = useAutopilot(props);
  const [chosen, open] = useState<Topic | null>(null);
  const { beat } = playback;
  const view = beat?.view ?? props.view;
  const offers = beat || pilot.seat === null ? [] : offersFor(view, props.legal[pilot.seat] ?? []);
  const emptied = chosen?.kind === "menu" && !offers.some(({ home }) => home === chosen.menu);
  useEffect(() => {
    if (emptied) open(null);
  }, [emptied]);

  const narrating = beat !== null && !playback.held;
  const acting = !narrating && view.stage === "actions" ? [view.current] : [];
  const announced = narrating || pilot.answering ? acting : null;
  useLayoutEffect(() => {
    props.onAnnounce?.(announced);
    return () => props.onAnnounce?.(null);
  }, [announced?.join()]);

  const told = narrating ? beat.told : null;
  useLayoutEffect(() => {
    props.onTold(told);
    return () => props.onTold(null);
  }, [told]);

  // A move often takes away the button that made it. The keyboard then carries on from the prompt.
  const root = useRef<HTMLDivElement>(null);
  const focused = useRef<Element | null>(null);
  useEffect(() => {
    if (focused.current?.isConnected === false && document.activeElement === document.body) {
      root.current?.querySelector<HTMLElement>(".pd-prompt")?.focus({ preventScroll: true });
    }
  });

  const [ending, setEnding] = useState<{ offer: Offer; step: number } | null>(null);
  if (ending && ending.step !== props.steps.length) setEnding(null);

  const table: Table = {
    props,
    view,
    beat,
    atlas,
    pilot,
    offers,
    take(offer) {
      open(null);
      if (offer.verb === "pass" && view.actions_left > 0) {
        setEnding({ offer, step: props.steps.length });
      } else {
        pilot.take(offer);
      }
    },
    advised: beat ? null : (props.advised?.move ?? null),
    topic: emptied ? null : chosen,
    open,
  };
  return (
    <div
      class="pd"
      ref={root}
      onFocusIn={({ target }) => {
        focused.current = target as Element;
      }}
    >
      <Tracks table={table} />
      <WorldMap table={table} onSkip={playback.skip} />
      <Prompt table={table} playback={playback} />
      <Recap playback={playback} />
      <Players table={table} />
      {ending && (
        <EndTurnQuestion
          view={view}
          onYes={() => pilot.take(ending.offer)}
          onClose={() => setEnding(null)}
        />
      )}
    </div>
  );
}

export default {
  Board,
  HowToPlay,
  logLines: (step, _setting, view) => logLines(view, step.events),
  moveLabel: ({ move }, _setting, view) =>
    own({ wait: "Play no event yet", wave: "Play no event" }, move) ?? moveLabel(view, move),
  reasonText: condensed,
  plans: planRules,
  realTable: { Setup, Cards: CardPicker, Outlook },
  seatLabel: (seat, view) => roleLabel(view, seat),
  resultText: (_setting, view) => resultText(view),
} satisfies BoardModule<View, Happening>;
