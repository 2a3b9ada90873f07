// A room as its connection has described it so far.

import { useCallback, useEffect, useReducer, useRef, useState } from "preact/hooks";
import type { Pointer } from "../board";
import type { BySeat, ChatLine, ClientMessage, Position, Room, ServerMessage } from "../protocol";
import { type LoggedStep, stepOf } from "../table/steps";
import { toast } from "../ui/toast";
import { sentence } from "../ui/words";
import { Connection, type Hello } from "./connection";
import type { Unsent } from "./outbox";

export type Advice = Extract<ServerMessage, { type: "advice" }>;

export interface RoomState {
  online: boolean;
  /** Why the room cannot be entered, once that is known. */
  refusal: string | null;
  room: Room | null;
  position: Position | null;
  steps: readonly LoggedStep[];
  /** Counts the changes of position that are not to be animated. */
  jumps: number;
  /** What the latest undo took back. */
  undone: readonly LoggedStep[];
  unsent: Unsent;
  chat: readonly ChatLine[];
  notes: BySeat<Record<string, string>>;
  pointers: readonly Pointer[];
  advice: Advice | "asked" | null;
}

export interface LiveRoom extends RoomState {
  /** What is unsent has waited long enough to be shown. */
  late: boolean;
  send(message: ClientMessage): void;
  /** Resolves to the server's reason for refusing the message, or to null once it is done. */
  ask(message: ClientMessage): Promise<string | null>;
}

export type StartedRoom = LiveRoom & { room: Room; position: Position };

type Change =
  | ServerMessage
  | Extract<ClientMessage, { type: "note" | "advise" }>
  | { type: "online"; online: boolean }
  | { type: "unsent"; unsent: Unsent }
  | { type: "pointer_faded" };

const POINTER_MS = 4000;
const CHAT_LINES = 500;
const LATE_MS = 600;

const unknownRoom: RoomState = {
  online: false,
  refusal: null,
  room: null,
  position: null,
  steps: [],
  jumps: 0,
  undone: [],
  unsent: { play: null, letters: [] },
  chat: [],
  notes: {},
  pointers: [],
  advice: null,
};

function changed(state: RoomState, change: Change): RoomState {
  const unasked = state.advice === "asked" ? null : state.advice;
  switch (change.type) {
    case "room":
      return { ...state, refusal: null, room: change.room };
    case "state": {
      const seats = state.room?.seats.length ?? 0;
      const added = change.log.map((entry) => stepOf(entry, seats));
      return {
        ...state,
        position: change.position,
        steps: [...state.steps.slice(0, change.from), ...added],
        jumps: state.jumps + (change.cause === "sync" || change.cause === "undo" ? 1 : 0),
        undone: change.cause === "undo" ? state.steps.slice(change.from) : state.undone,
        advice: change.position.serial === state.position?.serial ? state.advice : null,
      };
    }
    case "chat":
      return {
        ...state,
        chat: [...(change.all ? [] : state.chat), ...change.lines].slice(-CHAT_LINES),
      };
    case "notes":
      // The server has yet to hear of the notes that are unsent.
      return state.unsent.letters.reduce(
        (known, { message }) => (message.type === "note" ? changed(known, message) : known),
        { ...state, notes: change.notes },
      );
    case "note": {
      const own = { ...state.notes[change.seat], [change.key]: change.text };
      if (!change.text) delete own[change.key];
      return { ...state, notes: { ...state.notes, [change.seat]: own } };
    }
    case "point":
      return { ...state, pointers: [...state.pointers, { place: change.place, by: change.name }] };
    case "pointer_faded":
      return { ...state, pointers: state.pointers.slice(1) };
    case "advise":
      return state.online ? { ...state, advice: "asked" } : state;
    case "advice":
      return change.serial === state.position?.serial ? { ...state, advice: change } : state;
    case "error": {
      const shutOut = change.code === "gone" || !state.room;
      return { ...state, advice: unasked, refusal: shutOut ? change.message : null };
    }
    case "online":
      return { ...state, online: change.online, advice: unasked };
    case "unsent":
      return { ...state, unsent: change.unsent };
    case "done":
    case "pong":
      return state;
  }
}

/** Whether the same thing has been waiting for a while. */
function useLate(waiting: object | null | undefined): boolean {
  const [late, setLate] = useState<object>();
  useEffect(() => {
    if (!waiting) return;
    const timer = setTimeout(() => setLate(waiting), LATE_MS);
    return () => clearTimeout(timer);
  }, [waiting]);
  return Boolean(waiting) && late === waiting;
}

/** Connects for as long as the component lasts. Give the component the room's id as its key. */
export function useRoom(id: string, { token, name, text }: Omit<Hello, "type">): LiveRoom {
  const [state, change] = useReducer(changed, unknownRoom);
  const connection = useRef<Connection | null>(null);
  const hello: Hello = { type: "hello", token, name, text, pings: true };

  // A connection that is already open is told of a new name; a new one says it by itself.
  useEffect(() => connection.current?.send(hello), [name]);
  useEffect(() => {
    const opened = new Connection(id, hello, {
      onOnline: (online) => change({ type: "online", online }),
      onUnsent: (unsent) => change({ type: "unsent", unsent }),
      onRefused: (reason) => toast(sentence(reason)),
      onMessage(message) {
        if (message.type === "point") {
          setTimeout(() => change({ type: "pointer_faded" }), POINTER_MS);
        }
        change(message);
      },
    });
    connection.current = opened;
    return () => opened.close();
  }, [id, token, text]);

  const send = useCallback((message: ClientMessage) => {
    if (message.type === "note" || message.type === "advise") change(message);
    connection.current?.send(message);
  }, []);
  const ask = useCallback(
    async (message: ClientMessage) =>
      connection.current ? connection.current.ask(message) : "the room is not open yet",
    [],
  );
  const late = useLate(state.unsent.play ?? state.unsent.letters[0]) || !state.online;
  return { ...state, late, send, ask };
}
