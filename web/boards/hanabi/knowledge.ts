// How much of the engine's insights each level of help lets through.

import { type HandCard, type Identity, RANKS, rankOf, suitOf, type View } from "./view";

export const HELP_LEVELS = {
  none: { name: "None", summary: "Hints fade, and you must remember them." },
  hints: { name: "Hints", summary: "Cards keep the hints that touched them." },
  full: { name: "Full", summary: "Adds what follows from missed hints and from counting." },
};
export type Help = keyof typeof HELP_LEVELS;

export const helpFrom = (text = ""): Help => (text === "none" || text === "hints" ? text : "full");

/** What a card's holder can narrow it to. Null stands for any suit, or any rank. */
export interface Knowledge {
  suits: string[] | null;
  ranks: number[] | null;
}

export function knowledgeOf(card: HandCard, view: View, help: Help): Knowledge {
  if (help === "none") return { suits: null, ranks: null };
  if (help === "hints") {
    return {
      suits: card.color_hinted ? card.suits : null,
      ranks: card.rank_hinted ? card.ranks : null,
    };
  }
  const suits = [...new Set(card.possible.map(suitOf))];
  const ranks = RANKS.filter((rank) => card.possible.some((one) => rankOf(one) === rank));
  return {
    suits: suits.length < view.stacks.length ? suits : null,
    ranks: ranks.length < RANKS.length ? ranks : null,
  };
}

export type Worth = "playable" | "last" | "useless";

export const WORTH_NAMES: Record<Worth, string> = {
  playable: "playable",
  last: "last copy",
  useless: "no longer needed",
};

export function worthOf(card: Identity, view: View): Worth[] {
  if (!view.needed.includes(card)) return ["useless"];
  const worth: Worth[] = view.playable.includes(card) ? ["playable"] : [];
  return view.last_copies.includes(card) ? [...worth, "last"] : worth;
}

/** What is certain of a card in a hand, whether it is seen or not. */
export function certainWorth(card: HandCard, view: View): Worth[] {
  if (card.card) return worthOf(card.card, view);
  const flags = { playable: card.playable, last: card.last_copy, useless: card.no_longer_needed };
  return (Object.keys(flags) as Worth[]).filter((worth) => flags[worth]);
}

export function copiesLeft(card: Identity, view: View): number {
  const stack = view.stacks.find(({ suit }) => suit === suitOf(card));
  return stack?.copies_left[rankOf(card) - 1] ?? 0;
}

/** The copies that the viewer and `holder` do not both see. */
export function unseenCopies(card: Identity, holder: number, view: View): number {
  const seen = view.hands.flatMap((hand, seat) => (seat === holder ? [] : hand));
  return copiesLeft(card, view) - seen.filter((other) => other.card === card).length;
}
