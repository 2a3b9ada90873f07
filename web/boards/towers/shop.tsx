// The moves: four things to buy, and three ways to wait.

import { capitalised, counted } from "../../src/ui/words";
import { Coin, UnitArt } from "./art";
import { turnsToAfford } from "./forecast";
import type { Orders } from "./orders";
import {
  type BuildingKind,
  isBuilding,
  type Props,
  parseMove,
  stat,
  UNITS,
  type Unit,
  WAIT,
} from "./view";
import { amount, unitFacts } from "./words";

const LONG_WAIT = 10;

interface ShopProps {
  game: Props;
  seat: number;
  orders: Orders;
  tool: BuildingKind | null;
  onPick(unit: Unit, byKeyboard: boolean): void;
}

function Ware({ game, seat, orders, tool, onPick, unit }: ShopProps & { unit: Unit }) {
  const { view, options, advised } = game;
  const side = view.sides[seat];
  const cost = stat(options, unit, "cost");
  const turns = side ? turnsToAfford(cost, side, options, view.turn) : null;
  const moves = game.legal[seat] ?? [];
  const blocked =
    turns === 0 && moves.length > 0 && !isBuilding(unit) && !moves.includes(`spawn ${unit}`);
  const delay =
    turns === null
      ? "too dear"
      : turns > 0
        ? `in ${counted(turns, "turn")}`
        : blocked && "gate busy";
  const isAdvised = advised?.seat === seat && parseMove(advised.move)?.unit === unit;
  const shortcut = `${UNITS.indexOf(unit) + 1}`;
  return (
    <button
      type="button"
      class={`button tw-ware${delay ? " tw-later" : ""}${isAdvised ? " tw-advised" : ""}`}
      disabled={turns === null}
      aria-disabled={orders.locked && !isBuilding(unit)}
      aria-pressed={
        tool === unit ||
        orders.plan?.purchase?.unit === unit ||
        parseMove(orders.sent)?.unit === unit
      }
      aria-keyshortcuts={shortcut}
      onClick={(event) => onPick(unit, event.detail === 0)}
    >
      <svg class="tw-picture" viewBox="-20 -20 40 40" aria-hidden="true">
        <UnitArt seat={seat} unit={unit} />
      </svg>
      <b>{capitalised(unit)}</b>{" "}
      <span class="tw-price">
        <span>
          <Coin /> {amount(cost)}
        </span>{" "}
        <small>{delay}</small>
      </span>{" "}
      <small class="tw-facts">{unitFacts(unit, options).join(", ")}</small>
      {isAdvised && <span class="visually-hidden">advised</span>}
      <span class="tw-key" aria-hidden="true">
        {shortcut}
      </span>
    </button>
  );
}

export function Shop(props: ShopProps) {
  const { game, seat, orders } = props;
  const waitAdvised = game.advised?.seat === seat && game.advised.move === WAIT;
  return (
    <div class={`tw-shop tw-side-${seat}`}>
      {UNITS.map((unit) => (
        <Ware key={unit} {...props} unit={unit} />
      ))}
      <div class="tw-waits">
        <button
          type="button"
          class={`button${waitAdvised ? " tw-advised" : ""}`}
          aria-disabled={orders.locked}
          aria-keyshortcuts="W"
          onClick={() => orders.wait(1)}
        >
          Wait
        </button>
        <button
          type="button"
          class="button"
          aria-keyshortcuts="T"
          onClick={() => orders.wait(LONG_WAIT)}
        >
          Wait {LONG_WAIT}
        </button>
        <button
          type="button"
          class={`button${orders.plan ? " primary" : ""}`}
          aria-keyshortcuts="F"
          data-move={orders.plan ? "stop" : "fast-forward"}
          onClick={() => (orders.plan ? orders.stop() : orders.wait())}
        >
          <svg viewBox="0 0 14 12" width="14" fill="currentcolor" aria-hidden="true">
            <path d={orders.plan ? "M2 1h10v10H2Z" : "M0 1l7 5-7 5ZM7 1l7 5-7 5Z"} />
          </svg>
          {orders.plan ? "Stop" : "Fast-forward"}
        </button>
      </div>
    </div>
  );
}
