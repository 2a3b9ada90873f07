// Requests to the server, and the token that seats belong to.

import { useEffect, useState } from "preact/hooks";
import { type Created, type NewRoom, type NewToken, type Problem, routes } from "../protocol";
import { store, stored } from "./storage";

/** Rejects with an Error whose message is written for people. */
export async function request<Answer>(path: string, init: RequestInit = {}): Promise<Answer> {
  const response = await fetch(path, init).catch(() => {
    throw new Error("The server cannot be reached.");
  });
  const body: unknown = await response.json().catch(() => null);
  if (response.ok && body !== null) return body as Answer;
  throw new Error((body as Problem | null)?.error ?? `The server answered ${response.status}.`);
}

let newToken: Promise<string> | undefined;

export function token(): Promise<string> {
  if (stored("token")) return Promise.resolve(stored("token"));
  newToken ??= request<NewToken>(routes.tokens, { method: "POST" })
    .then((answer) => {
      // Another tab may have been quicker.
      if (!stored("token")) store("token", answer.token);
      return stored("token");
    })
    .finally(() => {
      newToken = undefined;
    });
  return newToken;
}

export async function requestAsMe<Answer>(path: string, body?: BodyInit): Promise<Answer> {
  const headers = { Authorization: `Bearer ${await token()}` };
  return request(path, body === undefined ? { headers } : { method: "POST", headers, body });
}

/** Someone who has given no name is given one, which they can change. */
export function ensureName(): string {
  if (!stored("name").trim()) store("name", `Guest ${10 + Math.floor(Math.random() * 90)}`);
  return stored("name").trim();
}

/** Returns the room's id. */
export async function createRoom(room: Omit<NewRoom, "name">): Promise<string> {
  const body = JSON.stringify({ ...room, name: ensureName() });
  return (await requestAsMe<Created>(routes.rooms, body)).id;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export interface Loaded<Value> {
  value?: Value;
  error?: string;
}

/**
 * Loads again when `key` changes; a null key loads nothing. `again` gives the milliseconds after
 * which to repeat, from the last value. A failure keeps that value.
 */
export function useLoaded<Value>(
  key: string | null,
  load: () => Promise<Value>,
  again: (value: Value | undefined) => number | null = () => null,
): Loaded<Value> {
  const [state, setState] = useState<Loaded<Value> & { key?: string }>({});
  useEffect(() => {
    if (key === null) return;
    let wanted = true;
    let timer = 0;
    let value: Value | undefined;
    const run = async () => {
      let error: string | undefined;
      try {
        value = await load();
      } catch (failure) {
        error = messageOf(failure);
      }
      if (!wanted) return;
      setState({ key, value, error });
      const delay = again(value);
      if (delay !== null) timer = window.setTimeout(run, delay);
    };
    void run();
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [key]);
  return state.key === key ? state : {};
}
