// Cuts what the game did by itself into beats, each with the table as it stood at that moment.

import { listed } from "../../src/ui/words";
import { type Happening, neighborsOf, own, type Props, type View } from "./view";
import { cardLabel, roleLabel } from "./words";

/** How long each kind of beat is shown, in milliseconds. */
const DURATIONS = {
  move: 500,
  draw: 1000,
  epidemic: 1900,
  intensify: 1100,
  infect: 900,
  outbreak: 1700,
  quiet_night: 1200,
};
type Kind = keyof typeof DURATIONS;

export interface Outbreak {
  city: string;
  color: string;
  /** The neighbours that it spreads to. */
  into: string[];
}

export interface Beat {
  kind: Kind;
  /** The length of the log that brought it. */
  step: number;
  /** How many of the game's events have been shown, with this beat's. */
  told: number;
  view: View;
  /** A word or two, for the recap. */
  title: string;
  text: string;
  duration: number;
  city: string | undefined;
  cards: string[];
  /** The chain so far, with this beat's outbreak last. */
  chain: Outbreak[];
}

function rewind(view: View, event: Happening): void {
  const { cities = [], color = "" } = event;
  const unturn = () => {
    view.infection_discards = view.infection_discards.filter((city) => !cities.includes(city));
  };
  switch (event.kind) {
    case "cubes":
      for (const city of cities) {
        const held = own(view.cubes, city);
        if (held) held[color] = Math.max(0, (own(held, color) ?? 0) - 1);
      }
      view.supply[color] = (own(view.supply, color) ?? 0) + cities.length;
      break;
    case "outbreak":
      view.outbreaks -= 1;
      break;
    case "epidemic":
      view.epidemics -= 1;
      unturn();
      break;
    case "infect":
      unturn();
      break;
    case "intensify":
      view.infection_discards = cities;
      break;
    case "draw":
      view.deck_size += 1;
      for (const player of view.players) player.hand = player.hand.filter((c) => c !== event.card);
      break;
    case "turn":
      view.current = (view.current + view.players.length - 1) % view.players.length;
      view.actions_left = 0;
      break;
    case "end":
      view.ending = null;
  }
}

/** Each group starts with the event that gives a beat its kind. Both cards of a draw are one. */
function grouped(events: readonly Happening[]): Happening[][] {
  const groups: Happening[][] = [];
  for (const event of events) {
    const last = groups.at(-1);
    const follows = ["cubes", "prevented"].includes(event.kind);
    if (last && (follows || (event.kind === "draw" && last[0]?.kind === "draw"))) last.push(event);
    else groups.push([event]);
  }
  return groups;
}

function describe(view: View, head: Happening, group: Happening[]): [title: string, text: string] {
  const city = cardLabel(view, head.cities?.[0] ?? "");
  const prevented = group.filter(({ kind }) => kind === "prevented").map(({ text }) => text);
  switch (head.kind) {
    case "draw": {
      const cards = group.map(({ card = "" }) =>
        card === "epidemic" ? "an epidemic" : cardLabel(view, card),
      );
      return ["Draw", `The ${roleLabel(view, head.seat ?? 0)} draws ${listed(cards)}.`];
    }
    case "epidemic":
      return [`Epidemic ${city}`.trim(), [head.text, ...prevented].join(" ")];
    case "infect":
      return [
        city,
        prevented.length > 0 ? `${city} is drawn, but spared.` : `${city} is infected.`,
      ];
    case "outbreak":
      return [`Outbreak ${city}`, group.map(({ text }) => text).join(" ")];
    case "intensify":
      return ["Reshuffle", head.text];
    case "quiet_night":
      return ["Quiet night", head.text];
    default:
      return ["", head.text];
  }
}

/** One line for each beat, and for each event that is none. */
export function logLines(view: View, events: readonly Happening[]): string[] {
  return grouped(events).flatMap((group) => (group[0] ? describe(view, group[0], group)[1] : []));
}

/** The beats of the last `count` steps. `view` is from after them. */
export function beatsOf(view: View, steps: Props["steps"], count: number): Beat[] {
  const events = steps.slice(-count).flatMap((step) => step.events);
  let told = steps.reduce((sum, step) => sum + step.events.length, 0) - events.length;
  const groups = grouped(events);
  const views: View[] = [];
  let shown = view;
  for (const group of [...groups].reverse()) {
    views.unshift(shown);
    shown = { ...structuredClone({ ...shown, map: null }), map: view.map };
    for (const event of group) rewind(shown, event);
  }
  let chain: Outbreak[] = [];
  return groups.flatMap((group, index) => {
    const [head] = group;
    told += group.length;
    if (!head || !Object.hasOwn(DURATIONS, head.kind)) return [];
    const kind = head.kind as Kind;
    const city = kind === "intensify" ? undefined : head.cities?.[0];
    if (kind === "outbreak" && city !== undefined) {
      const into = neighborsOf(view, city).filter((to) => !chain.some((past) => past.city === to));
      chain = [...chain, { city, color: head.color ?? "", into }];
    } else {
      chain = [];
    }
    const [title, text] = describe(view, head, group);
    const cards = group.flatMap(({ card }) => card ?? []);
    const duration = DURATIONS[kind];
    const moment = { step: steps.length, told, view: views[index] ?? view };
    return { kind, ...moment, title, text, duration, city, cards, chain };
  });
}
