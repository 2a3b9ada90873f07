// The game in sentences, for the log, advice and screen readers.

import type { SeatMove, Setting, Step } from "../../src/board";
import { counted } from "../../src/ui/words";
import {
  buildingAt,
  type Cell,
  distance,
  type Event,
  type Options,
  type Purchase,
  parseMove,
  SIDE_NAMES,
  sameCell,
  stat,
  type Unit,
  type View,
} from "./view";

export const cellName = ([x, y]: Cell) => `(${x}, ${y})`;

export function amount(number: number): string {
  return number.toLocaleString("en", number >= 1e6 ? { notation: "compact" } : {});
}

export function purchaseName({ unit, cell }: Purchase): string {
  return cell ? `a ${unit} at ${cellName(cell)}` : `a ${unit} soldier`;
}

export function unitFacts(unit: Unit, options: Options): string[] {
  if (unit === "farm") {
    const grows = options.income_rule === "growing";
    return [`+${stat(options, unit, "income")} income${grows ? " each turn" : ""}`];
  }
  const attack = [
    `${stat(options, unit, "damage")} damage`,
    `range ${stat(options, unit, "range")}`,
  ];
  return unit === "turret" ? attack : [`${stat(options, unit, "hp")} health`, ...attack];
}

export function describeCell(cell: Cell, view: View, options: Options): string {
  const building = buildingAt(view, cell);
  if (building) {
    return `${SIDE_NAMES[building.seat]}'s ${building.unit}, ${unitFacts(building.unit, options).join(", ")}`;
  }
  const position = view.path.findIndex((other) => sameCell(cell, other));
  if (position < 0) {
    return view.obstacles.some((other) => sameCell(cell, other)) ? "blocked" : "free ground";
  }
  const gate = [0, view.path.length - 1].indexOf(position);
  const parts = [gate < 0 ? "path" : `${SIDE_NAMES[gate]}'s gate`];
  for (const [seat, { soldiers, turrets }] of view.sides.entries()) {
    const name = SIDE_NAMES[seat];
    const here = soldiers.find((soldier) => soldier.position === position);
    if (here) parts.push(`${name}'s ${here.kind} soldier with ${here.hp} health`);
    const range = stat(options, "turret", "range");
    const covering = turrets.filter((turret) => distance(turret.cell, cell) <= range).length;
    if (covering > 0) parts.push(`in range of ${counted(covering, `${name} turret`)}`);
  }
  return parts.join(", ");
}

const REFUSALS: Record<number, string> = {
  [-1]: "there is not enough gold",
  [-3]: "both sides chose that place",
  [-4]: "nothing can be built there",
  [-5]: "the gate is not clear",
};

export function logLines({ events }: Step<Event>, setting: Setting): string[] {
  return events.flatMap((event) => {
    if (event.kind === "hit") return [];
    if (event.kind === "turn_limit") return event.text;
    const who = setting.names[event.seat];
    if ("unit" in event) {
      return `${who}'s ${event.unit} soldier ${event.kind === "killed" ? "falls" : "gets through"}.`;
    }
    const purchase = parseMove(event.move);
    if (!purchase) return `${who} makes no valid move, and waits.`;
    const verb = purchase.cell ? "build" : "send";
    return event.kind === "bought"
      ? `${who} ${verb}s ${purchaseName(purchase)}.`
      : `${who} cannot ${verb} ${purchaseName(purchase)}: ${REFUSALS[event.code]}.`;
  });
}

export function moveLabel({ move }: Pick<SeatMove, "move">): string {
  const purchase = parseMove(move);
  return purchase ? `${purchase.cell ? "Build" : "Send"} ${purchaseName(purchase)}` : "Wait";
}

export function resultText(setting: Setting, { result, turn }: View): string {
  if (result === 0) return `A draw: nobody got through in ${counted(turn, "turn")}.`;
  if (result === 3) return `A draw: both sides got through on turn ${turn}.`;
  return `${setting.names[result - 1]} got a soldier through on turn ${turn}.`;
}
