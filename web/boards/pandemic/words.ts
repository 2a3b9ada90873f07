// Names and sentences for people.

import { counted, listed } from "../../src/ui/words";
import { cubesIn, own, type View } from "./view";

export const EVENT_POWERS: Record<string, string> = {
  airlift: "Put any pawn in any city.",
  forecast: "See the next six infection cards and choose their order.",
  government_grant: "Build a station anywhere, with no card.",
  one_quiet_night: "The next infection step is skipped.",
  resilient_population: "One card of the infection discards leaves the game.",
};

export function titled(name: string): string {
  return name.replaceAll("_", " ").replace(/(^| )\p{Ll}/gu, (start) => start.toUpperCase());
}

/** For a city or an event. */
export function cardLabel(view: View, card: string): string {
  return view.map.labels[view.map.cities.indexOf(card)] ?? titled(card);
}

export function roleLabel(view: View, seat: number): string {
  return titled(view.players[seat]?.role ?? "");
}

/** Never rounds a doubt to a certainty. */
export function percent(chance: number): string {
  if (chance > 0 && chance < 0.01) return "<1%";
  return `${chance < 1 ? Math.min(99, Math.round(100 * chance)) : 100}%`;
}

/** "Cairo, black: 2 black cubes, a station and the Medic" */
export function describeCity(view: View, city: string, color: string): string {
  const contents = [
    ...cubesIn(view, city).map(([held, count]) => counted(count, `${held} cube`)),
    ...(view.stations.includes(city) ? ["a station"] : []),
    ...view.players.filter((player) => player.city === city).map((p) => `the ${titled(p.role)}`),
  ];
  return `${cardLabel(view, city)}, ${color}${contents.length > 0 ? `: ${listed(contents)}` : ""}`;
}

function windowLabel(view: View, verb: "wait" | "wave"): string {
  if (view.stage === "infect") return verb === "wave" ? "Continue" : "Turn one card";
  return verb === "wait" ? "Continue" : "Stop asking for now";
}

export function moveLabel(view: View, move: string): string {
  const [verb = "", target = "", receiver] = move.split(" ");
  const card = cardLabel(view, target);
  const role = roleLabel(view, Number(target));
  const holder = view.players.findIndex(({ hand }) => hand.includes(target));
  const labels: Record<string, string> = {
    drive: `Drive to ${card}`,
    direct: `Direct flight to ${card}`,
    charter: `Charter flight to ${card}`,
    shuttle: `Shuttle to ${card}`,
    join: `Join the pawn in ${card}`,
    treat: `Treat ${target}`,
    build: "Build a station",
    give: `Give ${card} to the ${roleLabel(view, Number(receiver))}`,
    take: `Take ${card} from the ${roleLabel(view, holder)}`,
    cure: `Cure ${target}`,
    keep: `Keep ${card}`,
    pass: "End turn",
    discard: `Discard ${card}`,
    expert: `Spend ${card} to fly anywhere`,
    dispatch: `Move the ${role}`,
    store: `Take back ${card}`,
    airlift: `Airlift the ${role}`,
    play: `Play ${card}`,
    to: view.choice === "station_site" ? `Build in ${card}` : `Fly to ${card}`,
    close: `Close the station in ${card}`,
    remove: `Remove ${card}`,
    next: `Put ${card} next`,
    wait: windowLabel(view, "wait"),
    wave: windowLabel(view, "wave"),
  };
  return own(labels, verb) ?? move;
}

function windowMoment(view: View): string {
  return {
    actions: `before the ${roleLabel(view, view.current)} acts`,
    draw: "before the cards are drawn",
    intensify: "before the discards go back on top",
    epidemic: "before the second epidemic",
    infect: view.infections_left > 0 ? "before the next infection card" : "before the infections",
  }[view.stage];
}

/** What the seat must decide, addressed to whoever holds it if `mine`. */
export function question(view: View, mine: boolean): string {
  const pawn = `the ${roleLabel(view, view.mover ?? view.current)}`;
  const [task, report] = {
    none: ["", ""],
    action: ["Choose an action.", "is choosing an action"],
    window: [`Play an event ${windowMoment(view)}?`, `may play an event ${windowMoment(view)}`],
    discard: ["Too many cards. Discard one:", "must discard"],
    dispatch: [`Choose where ${pawn} goes.`, `is moving ${pawn}`],
    destination: [`Choose where ${pawn} flies.`, `is choosing where ${pawn} flies`],
    station_site: ["Choose a city for the station.", "is placing a station"],
    close: ["Every station stands. Close one:", "is closing a station"],
    keep: ["The cure needs fewer cards. Keep one:", "is choosing a card to keep"],
    remove: ["Choose the infection card that leaves the game.", "is removing an infection card"],
    forecast: ["Pick the cards in the order they will come:", "is ordering the infection cards"],
  }[view.choice];
  return (mine ? task : report) ?? "";
}

/** "The Medic drives to Cairo. The Medic passes." as "The Medic drives to Cairo; passes." */
export function condensed(sentences: string): string {
  const subjects = /(^|\. )The ((?:[A-Z][a-z]+ )+)/g;
  let last = "";
  return sentences.replace(subjects, (opening, _stop, role: string) => {
    const repeated = role === last;
    last = role;
    return repeated ? "; " : opening;
  });
}

export function resultText(view: View): string {
  const cures = `${view.cured.length} of ${counted(Object.keys(view.supply).length, "cure")}`;
  switch (view.ending) {
    case "won":
      return `Every disease is cured, after ${counted(view.outbreaks, "outbreak")}.`;
    case "outbreaks":
      return `Lost to ${counted(view.outbreaks, "outbreak")}, with ${cures}.`;
    case "cubes":
      return `Lost when the cubes ran out, with ${cures}.`;
    case "deck":
      return `Lost when the player cards ran out, with ${cures}.`;
    case null:
      return `Stopped with ${cures}.`;
  }
}
