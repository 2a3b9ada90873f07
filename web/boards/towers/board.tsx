import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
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
  WAIT,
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

function planText({ plan, alert }: Orders): string {
  if (plan?.purchase) return `Waiting to buy ${purchaseName(plan.purchase)}.`;
  if (plan?.until) return `Waiting until turn ${plan.until + 1}.`;
  if (plan) return "Waiting until an enemy sets out or comes near.";
  return alert ? `Stopped: ${alert}.` : "";
}

function ordersText(orders: Orders, game: Props, seat: number): string {
  const [{ sent }, plan] = [orders, planText(orders)];
  if (sent === null || (plan && sent === WAIT)) return plan || "Buy one thing, or wait.";
  const other = game.toAct.includes(1 - seat) ? `${game.names[1 - seat]} is still choosing.` : "";
  return `${moveLabel({ move: sent })}. ${plan || other}`;
}

/** The shop's keys work wherever the focus is, unless something is being typed or asked. */
function useShopKeys(board: RefObject<HTMLElement>, onEscape: () => void): void {
  useLayoutEffect(() => {
    const onKeyDown = (event: KeyboardEvent) => {
      const busy = (event.target as Element).closest("input, select, textarea, dialog");
      if (busy || event.repeat || event.ctrlKey || event.metaKey || event.altKey) return;
      if (event.key === "Escape") onEscape();
      if (!/^\w$/.test(event.key)) return;
      board.current
        ?.querySelector<HTMLElement>(`[aria-keyshortcuts="${event.key.toUpperCase()}"]`)
        ?.click();
    };
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  });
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
  hasMoved.current ||= orders.sent !== null || game.legal.some((moves) => moves.length > 0);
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
  const root = useRef<HTMLDivElement>(null);
  useShopKeys(root, () => {
    setTool(null);
    orders.stop();
  });

  let status = playing ? ordersText(orders, game, seat) : "";
  if (placing && !orders.plan && !orders.alert && orders.sent === null) {
    status =
      cursor && isFree(view, cursor)
        ? `Pick this place to build the ${placing}.`
        : `Pick a place for the ${placing}.`;
  }
  return (
    <div
      class={`tw${game.fresh > 0 && !game.reducedMotion ? " tw-moving" : ""}${playing ? " tw-playing" : ""}`}
      ref={root}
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
        pending={[parseMove(orders.sent), orders.plan?.purchase].flatMap((each) => each ?? [])}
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
