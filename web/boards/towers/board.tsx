import { useRef, useState } from "preact/hooks";
import { counted } from "../../src/ui/words";
import { Coin, Emblem } from "./art";
import { Field } from "./field";
import { nextIncome } from "./forecast";
import { type Orders, useOrders } from "./orders";
import { Shop } from "./shop";
import {
  type BuildingKind,
  type Cell,
  isBuilding,
  isFree,
  type Props,
  parseMove,
  SIDE_NAMES,
  type Unit,
} from "./view";
import { amount, cellName, describeCell, moveLabel, purchaseName } from "./words";

/** A map with more columns than this can be zoomed. */
const WIDEST_PLAIN_MAP = 12;

function Purse({ game, seat }: { game: Props; seat: number }) {
  const side = game.view.sides[seat];
  if (!side) return null;
  const committed = game.toAct.length === 1 && !game.toAct.includes(seat);
  const own = game.seats.length === 1 && game.seats[0] === seat;
  return (
    <section
      class={`tw-purse tw-side-${seat}`}
      aria-label={SIDE_NAMES[seat]}
      data-place={`side-${seat}`}
    >
      <p class="tw-holder">
        <svg viewBox="-10 -10 20 20" aria-hidden="true">
          <Emblem seat={seat} size={7.5} />
        </svg>
        <b>{own ? "You" : game.names[seat]}</b>
        {committed && <span class="tw-ready">ready</span>}
      </p>
      <p class="tw-gold">
        <Coin /> <b>{amount(side.gold)}</b>{" "}
        <span>+{amount(nextIncome(side, game.options))} a turn</span>
      </p>
      <p class="tw-holdings">
        {counted(side.soldiers.length, "soldier")} · {counted(side.turrets.length, "turret")} ·{" "}
        {counted(side.farms.length, "farm")}
      </p>
    </section>
  );
}

function ordersText({ plan, sent, alert }: Orders, game: Props, seat: number): string {
  if (plan?.purchase) return `Waiting to buy ${purchaseName(plan.purchase)}.`;
  if (plan?.until) return `Waiting until turn ${plan.until + 1}.`;
  if (plan) return "Waiting until an enemy sets out or comes near.";
  if (alert) return `Stopped: ${alert}.`;
  if (game.toAct.includes(seat)) return "Buy one thing, or wait.";
  return `${sent ? moveLabel({ move: sent }) : "You have chosen"}. ${game.names[1 - seat]} is still choosing.`;
}

export function Board(game: Props) {
  const { view, options, preferences } = game;
  const seat = game.seats.find((one) => game.legal[one]?.length) ?? game.seats[0] ?? 0;
  const orders = useOrders(game, seat);
  const [tool, setTool] = useState<BuildingKind | null>(null);
  const [cursor, setCursor] = useState<Cell | null>(null);
  const [zoomed, setZoomed] = useState(false);
  const field = useRef<HTMLDivElement>(null);
  const showRanges = preferences.values.ranges !== "off";

  // A replay has seats but never a move, and the shop must not vanish between a player's turns.
  const hasMoved = useRef(false);
  hasMoved.current ||= game.legal.some((moves) => moves.length > 0);
  const playing = hasMoved.current && game.seats.length > 0 && !game.over;
  const placing = playing ? tool : null;

  const pick = (unit: Unit, byKeyboard: boolean) => {
    setTool(isBuilding(unit) && unit !== tool ? unit : null);
    if (!isBuilding(unit)) return orders.buy({ unit });
    orders.stop();
    if (byKeyboard) field.current?.focus();
  };
  const choose = (cell: Cell) => {
    if (placing && isFree(view, cell)) orders.buy({ unit: placing, cell });
  };
  const onKeyDown = (event: KeyboardEvent & { currentTarget: HTMLElement }) => {
    if (event.key === "Escape") {
      setTool(null);
      orders.stop();
    } else if (!event.ctrlKey && !event.metaKey && !event.altKey && /^\w$/.test(event.key)) {
      event.currentTarget
        .querySelector<HTMLElement>(`[aria-keyshortcuts="${event.key.toUpperCase()}"]`)
        ?.click();
    }
  };

  let status = playing ? ordersText(orders, game, seat) : "";
  if (placing && !orders.plan && !orders.alert && game.toAct.includes(seat)) {
    status =
      cursor && isFree(view, cursor)
        ? `Pick this place to build the ${placing}.`
        : `Pick a place for the ${placing}.`;
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: these are shortcuts for the buttons inside.
    <div
      class={`tw${game.fresh > 0 && !game.reducedMotion ? " tw-moving" : ""}${playing ? " tw-playing" : ""}`}
      onKeyDown={onKeyDown}
    >
      <div class="tw-top">
        <Purse game={game} seat={0} />
        <p class="tw-clock">
          Turn <b>{game.over ? view.turn : view.turn + 1}</b> of {options.turns}
        </p>
        <Purse game={game} seat={1} />
      </div>
      <Field
        game={game}
        seat={seat}
        tool={placing}
        pending={orders.plan?.purchase ?? parseMove(orders.sent)}
        cursor={cursor}
        showRanges={showRanges}
        zoomed={zoomed}
        focusRef={field}
        onCursor={setCursor}
        onChoose={choose}
      />
      <div class="tw-bar">
        <p class="tw-status">
          <span
            class={orders.alert ? "tw-alert" : undefined}
            role={orders.alert ? "alert" : undefined}
          >
            {status}
          </span>{" "}
          <span class="muted" aria-live="polite">
            {cursor && `${cellName(cursor)}: ${describeCell(cursor, view, options)}`}
          </span>
        </p>
        {view.width > WIDEST_PLAIN_MAP && (
          <button
            type="button"
            class="button small"
            aria-pressed={zoomed}
            onClick={() => setZoomed(!zoomed)}
          >
            Zoom
          </button>
        )}
        <button
          type="button"
          class="button small"
          aria-pressed={showRanges}
          onClick={() => preferences.set("ranges", showRanges ? "off" : "")}
        >
          Ranges
        </button>
      </div>
      {playing && <Shop game={game} seat={seat} orders={orders} tool={placing} onPick={pick} />}
    </div>
  );
}
