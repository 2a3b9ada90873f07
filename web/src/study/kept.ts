// What this browser keeps of a study: the tokens of those who began here, and unsent answers.

import { forget, store, stored } from "../site/storage";

/** Of those who came without an id. Each is looked up whenever such a link is opened. */
const MOST_WITHOUT_ID = 8;

/** Whose place a token opens. `recruit` is empty for all who came without an id. */
export interface Owner {
  study: string;
  recruit: string;
}

const tokensKey = ({ study, recruit }: Owner) => `study.${study}.${recruit.toLowerCase()}`;

/** The latest first. An id has at most one. */
export function keptTokens(owner: Owner): string[] {
  return stored(tokensKey(owner)).split(" ").filter(Boolean);
}

export function keepToken(owner: Owner, token: string): void {
  const others = owner.recruit ? [] : keptTokens(owner).filter((each) => each !== token);
  store(tokensKey(owner), [token, ...others].slice(0, MOST_WITHOUT_ID).join(" "));
}

/** With all that was typed under it. */
export function forgetToken(owner: Owner, token: string): void {
  const others = keptTokens(owner).filter((each) => each !== token);
  forget((key) => key === tokensKey(owner) || key.startsWith(`draft.${token}.`));
  if (others.length > 0) store(tokensKey(owner), others.join(" "));
}

/** Ties this page to a place, so that a reload need not ask who is there. */
export function keepForReload(token: string): void {
  history.replaceState({ token }, "");
}

export function reloadedToken(): string | undefined {
  const [visit] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return visit?.type === "reload" ? history.state?.token : undefined;
}

/** What stands in a form's fields, by the question's id. */
export type Typed = ReadonlyMap<string, string>;

export interface Draft {
  read(): Typed;
  write(typed: Typed): void;
  discard(): void;
}

export function draftOf(token: string, stop: number): Draft {
  const key = `draft.${token}.${stop}`;
  return {
    read: () => new Map(new URLSearchParams(stored(key))),
    write: (typed) => store(key, String(new URLSearchParams([...typed]))),
    discard: () => forget((each) => each === key),
  };
}
