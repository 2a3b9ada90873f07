// One room's WebSocket. It reconnects by itself, and sends what was said meanwhile.

import { type ClientMessage, routes, type ServerMessage } from "../protocol";

export type Hello = Extract<ClientMessage, { type: "hello" }>;

export interface Listener {
  onMessage(message: ServerMessage): void;
  onOffline(): void;
}

const PING_MS = 15_000;
const WAKING_MS = 3000;
const LONGEST_RETRY_MS = 3000;

export class Connection {
  private socket: WebSocket | undefined;
  private greeted = false;
  private heard = false;
  private failures = 0;
  private retry = 0;
  private pulse = window.setTimeout(() => this.checkPulse(), PING_MS);
  private outbox: ClientMessage[] = [];
  /** Moves that no state has answered yet. The server ignores one that it has had already. */
  private unanswered: Extract<ClientMessage, { type: "move" }>[] = [];

  constructor(
    private readonly room: string,
    private hello: Hello,
    private readonly listener: Listener,
  ) {
    this.open();
    document.addEventListener("visibilitychange", this.wake);
  }

  send(message: ClientMessage): void {
    if (message.type === "hello") this.hello = message;
    if (message.type === "move") this.unanswered.push(message);
    if (this.greeted || (message.type === "hello" && this.socket?.readyState === WebSocket.OPEN)) {
      this.socket?.send(JSON.stringify(message));
    } else if (message.type !== "move" && message.type !== "hello") {
      this.outbox.push(message);
    }
  }

  close(): void {
    clearTimeout(this.pulse);
    document.removeEventListener("visibilitychange", this.wake);
    this.drop();
  }

  private open(): void {
    const url = new URL(routes.socket(this.room), location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    socket.onopen = () => this.send(this.hello);
    socket.onmessage = (event) => this.receive(JSON.parse(event.data));
    socket.onclose = () => this.reconnect();
    this.socket = socket;
    this.heard = true;
  }

  private receive(message: ServerMessage): void {
    this.heard = true;
    if (message.type === "room" && !this.greeted) {
      this.greeted = true;
      this.failures = 0;
      for (const waiting of [...this.unanswered.splice(0), ...this.outbox.splice(0)]) {
        this.send(waiting);
      }
    } else if (message.type === "state") {
      const { serial, waiting } = message.position;
      this.unanswered = this.unanswered.filter(
        (move) => move.serial === serial && waiting.includes(move.seat),
      );
    } else if (message.type === "error") {
      this.unanswered = [];
      if (message.code === "gone") this.close();
    }
    this.listener.onMessage(message);
  }

  /** A sleeping phone or a changed network leaves a socket that is open but dead. */
  private checkPulse(patience = PING_MS): void {
    clearTimeout(this.pulse);
    this.pulse = window.setTimeout(() => this.checkPulse(), patience);
    if (!this.socket) return;
    if (!this.heard) this.reconnect();
    else if (this.greeted) this.send({ type: "ping" });
    this.heard = false;
  }

  /** Someone who comes back to the page should not have to wait for the next pulse. */
  private readonly wake = (): void => {
    if (document.hidden || !this.greeted) return;
    this.heard = true;
    this.checkPulse(WAKING_MS);
  };

  private reconnect(): void {
    this.drop();
    this.listener.onOffline();
    // The jitter keeps a restarted server from meeting all its clients at once.
    const delay = Math.min(200 * 2 ** this.failures++, LONGEST_RETRY_MS);
    this.retry = window.setTimeout(() => this.open(), delay * (0.5 + Math.random() / 2));
  }

  private drop(): void {
    clearTimeout(this.retry);
    if (this.socket) {
      this.socket.onopen = this.socket.onmessage = this.socket.onclose = null;
      this.socket.close();
    }
    this.socket = undefined;
    this.greeted = false;
  }
}
