// The game in sentences, for the log, advice and screen readers. Cards count from the oldest.

import type { SeatMove, Setting, Step } from "../../src/board";
import { capitalised, counted } from "../../src/ui/words";
import { type Knowledge, WORTH_NAMES, type Worth } from "./knowledge";
import {
  type CardEvent,
  type Clue,
  clueOf,
  type Event,
  type Identity,
  ownSeat,
  parseMove,
  perfectScore,
  rankOf,
  suitOf,
  touches,
  type View,
} from "./view";

export const ordinal = (slot: number) => `${slot + 1}${["st", "nd", "rd"][slot] ?? "th"}`;
export const cardName = (card: Identity) => `${suitOf(card)} ${rankOf(card)}`;

function list(items: readonly Clue[], joint: string): string {
  return items.length < 2
    ? items.join("")
    : `${items.slice(0, -1).join(", ")} ${joint} ${items.at(-1)}`;
}

export function slotsName(slots: readonly number[]): string {
  if (slots.length === 0) return "no card";
  return `the ${list(slots.map(ordinal), "and")} card${slots.length === 1 ? "" : "s"}`;
}

export const seatName = (seat: number, { names }: Setting) => names[seat] ?? "";

/** For use after a verb or a preposition. */
export function whom(seat: number, setting: Setting): string {
  return seat === ownSeat(setting) ? "you" : seatName(seat, setting);
}

export function owner(seat: number, setting: Setting): string {
  return seat === ownSeat(setting) ? "Your" : `${seatName(seat, setting)}'s`;
}

/** What a screen reader says of a card after its place. */
export function describeCard(card: Identity | null, known: Knowledge, worth: Worth[]): string {
  const open = [known.suits, known.ranks].flatMap((values) => (values ? list(values, "or") : []));
  return [
    card ? cardName(card) : "hidden",
    ...(open.length > 0 ? [`known to be ${open.join(" and ")}`] : []),
    ...worth.map((one) => WORTH_NAMES[one]),
  ].join(", ");
}

function cardLine(event: CardEvent, who: string): string {
  const from = event.slot === null ? "from the deck" : `(${ordinal(event.slot)} card)`;
  return [
    `${who} ${event.kind}s ${cardName(event.card)} ${from}.`,
    event.kind === "misplay" && "A fuse burns.",
    event.refunded && "A hint token comes back.",
    event.points_lost > 0 && `It was the last copy: ${counted(event.points_lost, "point")} lost.`,
  ]
    .filter(Boolean)
    .join(" ");
}

export function logLines({ events }: Step<Event>, setting: Setting): string[] {
  const name = (seat: number) => seatName(seat, setting);
  return events.flatMap((event) => {
    switch (event.kind) {
      case "hint":
        return `${name(event.seat)} hints ${clueOf(event)} to ${name(event.target)}: ${slotsName(event.slots)}.`;
      case "meaning":
        return `${name(event.giver)}: “${event.text}.”`;
      case "deck_empty":
        return event.text.replace("each seat", "everyone");
      case "draw":
      case "end":
        return [];
      default:
        return cardLine(event, name(event.seat));
    }
  });
}

export function moveLabel(chosen: SeatMove, setting: Setting, view: View): string {
  const move = parseMove(chosen, view.hands.length);
  if (move.kind === "deck") return "Play the deck's last card";
  if (move.kind === "hint") {
    const hand = view.hands[move.target] ?? [];
    const slots = hand.flatMap(({ card }, slot) => (card && touches(move.clue, card) ? slot : []));
    const touched = slots.length > 0 ? `: ${slotsName(slots)}` : "";
    return `Hint ${move.clue} to ${seatName(move.target, setting)}${touched}`;
  }
  const card = view.hands[chosen.seat]?.[move.slot]?.card;
  return `${capitalised(move.kind)} ${slotsName([move.slot])}${card ? ` (${cardName(card)})` : ""}`;
}

/** An agent speaks of "seat 1", "slot 0" and "ry12". */
export function reasonText(reason: string, setting: Setting): string {
  return reason
    .replace(/\b([rygbptkm]+)([1-5]+)\b/g, (_, letters: string, ranks: string) => {
      return `${list([...letters].map(suitOf), "or")} ${list([...ranks], "or")}`;
    })
    .replace(/\bslots (\d(?:, \d)+)/g, (_, slots: string) => {
      return `${list(slots.split(", ").map(Number).map(ordinal), "and")} cards`;
    })
    .replace(/\bslot (\d)/g, (_, slot) => `${ordinal(Number(slot))} card`)
    .replace(/\bseat (\d)/g, (_, seat) => seatName(Number(seat), setting));
}

export function resultText(_: Setting, view: View): string {
  const score = `${view.score} of ${perfectScore(view)}`;
  switch (view.ending) {
    case "perfect":
      return `A perfect show: ${score}!`;
    case "strikeout":
      return `The last fuse burned. The score is ${score}.`;
    case "perfect score missed":
      return `A perfect show went out of reach. The score is ${score}.`;
    case "no plays left":
      return `Nothing more could be played. The show scores ${score}.`;
    default:
      return `The show scores ${score}.`;
  }
}
