// A room as its connection has described it so far.

import { useCallback, useEffect, useReducer, useRef } from "preact/hooks";
import type { Pointer } from "../board";
import type { BySeat, ChatLine, ClientMessage, Position, Room, ServerMessage } from "../protocol";
import { type LoggedStep, stepOf } from "../table/steps";
import { toast } from "../ui/toast";
import { sentence } from "../ui/words";
import { Connection, type Hello } from "./connection";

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
  chat: readonly ChatLine[];
  notes: BySeat<Record<string, string>>;
  pointers: readonly Pointer[];
  advice: Advice | "asked" | null;
}

export interface LiveRoom extends RoomState {
  send(message: ClientMessage): void;
}

type Change =
  | ServerMessage
  | Extract<ClientMessage, { type: "note" | "advise" }>
  | { type: "offline" }
  | { type: "pointer_faded" };

const POINTER_MS = 4000;
const CHAT_LINES = 500;

const unknownRoom: RoomState = {
  online: false,
  refusal: null,
  room: null,
  position: null,
  steps: [],
  jumps: 0,
  chat: [],
  notes: {},
  pointers: [],
  advice: null,
};

function changed(state: RoomState, change: Change): RoomState {
  const unasked = state.advice === "asked" ? null : state.advice;
  switch (change.type) {
    case "room":
      return { ...state, online: true, refusal: null, room: change.room };
    case "state": {
      const seats = state.room?.seats.length ?? 0;
      const added = change.log.map((entry) => stepOf(entry, seats));
      return {
        ...state,
        position: change.position,
        steps: [...state.steps.slice(0, change.from), ...added],
        jumps: state.jumps + (change.cause === "sync" || change.cause === "undo" ? 1 : 0),
        advice: change.position.serial === state.position?.serial ? state.advice : null,
      };
    }
    case "chat":
      return {
        ...state,
        chat: [...(change.all ? [] : state.chat), ...change.lines].slice(-CHAT_LINES),
      };
    case "notes":
      return { ...state, notes: change.notes };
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
      return { ...state, advice: "asked" };
    case "advice":
      return change.serial === state.position?.serial ? { ...state, advice: change } : state;
    case "error": {
      const shutOut = change.code === "gone" || !state.room;
      return { ...state, advice: unasked, refusal: shutOut ? change.message : null };
    }
    case "offline":
      return { ...state, online: false, advice: unasked };
    case "pong":
      return state;
  }
}

/** Connects for as long as the component lasts. Give the component the room's id as its key. */
export function useRoom(id: string, { token, name, text }: Omit<Hello, "type">): LiveRoom {
  const [state, change] = useReducer(changed, unknownRoom);
  const connection = useRef<Connection | null>(null);
  const hello: Hello = { type: "hello", token, name, text };

  // A connection that is already open is told of a new name; a new one says it by itself.
  useEffect(() => connection.current?.send(hello), [name]);
  useEffect(() => {
    const opened = new Connection(id, hello, {
      onOffline: () => change({ type: "offline" }),
      onMessage(message) {
        if (message.type === "error" && message.code === "refused") {
          toast(sentence(message.message));
        }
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
  return { ...state, send };
}
