// What a player would otherwise work out by hand. The server still decides what is legal.

import { type Options, type Side, stat, type View } from "./view";

/** An enemy this few steps from home interrupts a wait. */
const NEAR_HOME = 4;

/** The income of the turn after one that paid `income`. */
export function nextIncome(side: Side, options: Options, income = side.income): number {
  const base = options.income_rule === "growing" ? income : Number(options.income);
  return base + side.farms.length * stat(options, "farm", "income");
}

/** The turns of waiting until a side has `cost`; null if the game ends first. */
export function turnsToAfford(
  cost: number,
  side: Side,
  options: Options,
  turn: number,
): number | null {
  let { gold, income } = side;
  for (let turns = 0; turn + turns < Number(options.turns); turns++) {
    if (gold >= cost) return turns;
    income = nextIncome(side, options, income);
    gold += income;
  }
  return null;
}

/** 0 with no enemy on the path, 1 with one, and 2 with one near home. */
export function danger(view: View, seat: number): number {
  const front = view.sides[1 - seat]?.soldiers[0];
  if (!front) return 0;
  const steps = seat === 0 ? front.position : view.path.length - 1 - front.position;
  return steps <= NEAR_HOME ? 2 : 1;
}
