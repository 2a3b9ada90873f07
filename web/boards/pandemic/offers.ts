// Turns the legal moves into what the board offers: buttons, menus, and clicks on cities and cards.

import { listed } from "../../src/ui/words";
import { colorOf, moverCity, neighborsOf, own, type View } from "./view";
import { cardLabel, moveLabel } from "./words";

export const MENUS = {
  travel: "Travel",
  share: "Share a card",
  expert: "Station flight",
  dispatch: "Move another pawn",
  store: "Take back an event",
  airlift: "Play Airlift",
  cities: "List the cities",
} as const;
export type Menu = keyof typeof MENUS;

export interface Offer {
  /** One legal move, then any that the board sends after it as they become legal. */
  moves: string[];
  verb: string;
  label: string;
  /** What it costs besides an action. */
  cost?: string | undefined;
  /** Where the prompt shows it: as a button, as a card, inside a menu, or not at all. */
  home: "button" | "card" | Menu | null;
  /** The city whose sheet lists it. */
  city?: string | undefined;
  /** The card that it picks, spends or plays. */
  card?: string | undefined;
  /** A click on its city takes it, since it spends no card and there is nothing more to ask. */
  instant?: boolean;
}

function offerOf(view: View, move: string): Offer {
  const [verb = "", target = ""] = move.split(" ");
  const here = moverCity(view);
  const spends = (card: string) => `spends ${cardLabel(view, card)}`;
  const city = colorOf(view, target) === undefined ? undefined : target;
  const builder = view.players[view.current]?.role === "operations_expert";
  const travel = { home: "travel", city } as const;
  const details: Record<string, Omit<Offer, "moves" | "verb" | "label">> = {
    drive: { ...travel, instant: true },
    shuttle: { ...travel, instant: true },
    join: { ...travel, instant: true },
    direct: { ...travel, card: target, cost: spends(target) },
    charter: { ...travel, card: here, cost: spends(here) },
    treat: { home: "button", city: here },
    cure: { home: "button", city: here },
    build: { home: "button", city: here, cost: builder ? undefined : spends(here) },
    give: { home: "share", city, card: target },
    take: { home: "share", city, card: target },
    expert: { home: "expert", card: target },
    dispatch: { home: "dispatch" },
    store: { home: "store", card: target },
    airlift: { home: "airlift", card: "airlift" },
    play: { home: "button", card: target },
    discard: { home: "card", city, card: target },
    keep: { home: "card", city, card: target },
    next: { home: "card", city, card: target, instant: true },
    close: { home: "card", city, card: target, instant: true },
    remove: { home: "cities", city, instant: true },
    to: { home: "cities", city, instant: true },
  };
  const label = moveLabel(view, move);
  return { moves: [move], verb, label, ...(own(details, verb) ?? { home: "button" }) };
}

/** The shortest trips of several actions that spend no card, by drives and shuttles. */
function trips(view: View): Offer[] {
  const start = moverCity(view);
  const routes = new Map([[start, [] as string[]]]);
  for (const [city, route] of routes) {
    if (route.length === view.actions_left) break;
    const shuttles = view.stations.includes(city) ? view.stations : [];
    for (const [verb, ends] of [
      ["drive", neighborsOf(view, city)],
      ["shuttle", shuttles],
    ] as const) {
      for (const end of ends) if (!routes.has(end)) routes.set(end, [...route, `${verb} ${end}`]);
    }
  }
  return [...routes]
    .filter(([, moves]) => moves.length > 1)
    .map(([city, moves]) => {
      const stops = moves.slice(0, -1).map((move) => cardLabel(view, move.split(" ")[1] ?? ""));
      const label = `Go by way of ${listed(stops)}`;
      return { moves, verb: "trip", label, cost: `${moves.length} actions`, home: null, city };
    });
}

export function offersFor(view: View, legal: readonly string[]): Offer[] {
  const offers = legal.map((move) => offerOf(view, move));
  return view.choice === "action" && offers.length > 0 ? [...offers, ...trips(view)] : offers;
}

/** All that can be done with a city, including the Operations Expert's flights to it. */
export function offersAt(view: View, offers: readonly Offer[], city: string): Offer[] {
  const flights = offers
    .filter(({ verb }) => verb === "expert" && city !== moverCity(view))
    .map((offer) => ({
      ...offer,
      moves: [...offer.moves, `to ${city}`],
      label: "Station flight here",
      cost: `spends ${cardLabel(view, offer.card ?? "")}`,
    }));
  return [...offers.filter((offer) => offer.city === city), ...flights];
}

/** Where a move happens, so that advice can be marked even when no move is on offer. */
export function placeOf(view: View, move: string): Pick<Offer, "city" | "card"> {
  const { city, card, verb } = offerOf(view, move);
  return { city: ["give", "take", "discard", "keep"].includes(verb) ? undefined : city, card };
}

export function isAdvised(offer: Offer, advised: string | null): boolean {
  return offer.moves.length === 1 && offer.moves[0] === advised;
}
