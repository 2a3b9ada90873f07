// The engine's JSON and move notation, which docs/towers.md describes.

import type { BoardProps, Setting } from "../../src/board";

export type Cell = readonly [x: number, y: number];
export type SoldierKind = "melee" | "ranged";
export type BuildingKind = "turret" | "farm";
export type Unit = SoldierKind | BuildingKind;

export interface Soldier {
  id: number;
  kind: SoldierKind;
  hp: number;
  position: number;
}

export interface Side {
  gold: number;
  income: number;
  /** The front one first. */
  soldiers: Soldier[];
  turrets: { cell: Cell }[];
  farms: { cell: Cell }[];
}

export interface View {
  turn: number;
  result: number;
  width: number;
  height: number;
  path: Cell[];
  obstacles: Cell[];
  sides: Side[];
}

interface SoldierEvent {
  seat: number;
  id: number;
  unit: SoldierKind;
  position: number;
}

export type Event = { text: string } & (
  | (SoldierEvent & { kind: "killed" | "through" })
  | (SoldierEvent & { kind: "hit"; damage: number; attackers: { unit: Unit; cell: Cell }[] })
  | { kind: "bought" | "refused"; seat: number; move: string; code: number }
  | { kind: "turn_limit" }
);

export type Props = BoardProps<View, Event>;
export type Options = Setting["options"];

/** What a move buys; a wait buys nothing. */
export type Purchase = { unit: SoldierKind; cell?: undefined } | { unit: BuildingKind; cell: Cell };

export const WAIT = "wait";
export const UNITS: readonly Unit[] = ["melee", "ranged", "turret", "farm"];
export const SIDE_NAMES = ["Left", "Right"];

export const isBuilding = (unit: Unit): unit is BuildingKind =>
  unit === "turret" || unit === "farm";
export const sameCell = (a: Cell, b: Cell | undefined) => a[0] === b?.[0] && a[1] === b[1];
export const distance = (a: Cell, b: Cell) => Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]);

export function stat(
  options: Options,
  unit: Unit,
  name: "cost" | "hp" | "damage" | "range" | "income",
) {
  return Number(options[`${unit}_${name}`]);
}

export function moveText({ unit, cell }: Purchase): string {
  return cell ? `${unit} ${cell.join(" ")}` : `spawn ${unit}`;
}

export function parseMove(move: string | null | undefined): Purchase | null {
  const [verb, first, second] = move?.split(" ") ?? [];
  if (verb === "spawn") return { unit: first === "ranged" ? "ranged" : "melee" };
  if (verb !== "turret" && verb !== "farm") return null;
  return { unit: verb, cell: [Number(first), Number(second)] };
}

export function buildingAt(view: View, cell: Cell): { seat: number; unit: BuildingKind } | null {
  for (const [seat, { turrets, farms }] of view.sides.entries()) {
    if (turrets.some((one) => sameCell(cell, one.cell))) return { seat, unit: "turret" };
    if (farms.some((one) => sameCell(cell, one.cell))) return { seat, unit: "farm" };
  }
  return null;
}

export function isFree(view: View, cell: Cell): boolean {
  const here = (other: Cell) => sameCell(cell, other);
  return !view.path.some(here) && !view.obstacles.some(here) && !buildingAt(view, cell);
}
