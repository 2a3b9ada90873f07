// One room's WebSocket. It notices when the server falls silent, connects again by itself, and
// sends each message until the server has answered it.

import { type ClientMessage, routes, type ServerMessage } from "../protocol";
import { type Letter, Outbox, type Play, type Unsent } from "./outbox";

export type Hello = Extract<ClientMessage, { type: "hello" }>;
type State = Extract<ServerMessage, { type: "state" }>;
type Failure = Extract<ServerMessage, { type: "error" }>;

export interface Listener {
  onMessage(message: ServerMessage): void;
  onOnline(online: boolean): void;
  onUnsent(unsent: Unsent): void;
  /** Something that the person did has had no effect. */
  onRefused(reason: string): void;
}

const TICK_MS = 250;
/** A ping follows this much silence. With OVERDUE_MS, a dead link shows within 5 seconds. */
const QUIET_MS = 1500;
const OVERDUE_MS = 2500;
/** The server takes a longer silence to mean that the person is away. */
const LONGEST_PING_GAP_MS = 6000;
/** A silent socket is given up after this long. It grows with each failure, for a slow link. */
const PATIENCE_MS = { first: 5000, most: 30_000 };
const LONGEST_RETRY_MS = 3000;
const TOO_FAST_MS = 500;

export class Connection {
  private socket: WebSocket | undefined;
  private greeted = false;
  private online = false;
  private failures = 0;
  private retry = 0;
  private heardAt = 0;
  private pingedAt = 0;
  private awaitsPong = false;
  private step = 0;
  /** The letter that this socket has sent and that has no answer yet. */
  private posted: Letter | undefined;
  private readonly askers = new Map<Letter, (refusal: string | null) => void>();
  private readonly outbox: Outbox;
  private readonly pulse = window.setInterval(() => this.checkPulse(), TICK_MS);

  constructor(
    private readonly room: string,
    private hello: Hello,
    private readonly listener: Listener,
  ) {
    this.outbox = new Outbox(room, listener.onUnsent);
    this.open();
  }

  get unsent(): Unsent {
    return this.outbox.unsent;
  }

  send(message: ClientMessage): void {
    if (message.type === "hello") {
      this.hello = message;
      this.write(message);
    } else if (message.type === "move" || message.type === "undo") {
      this.play(message);
    } else if (message.type === "point" || message.type === "advise") {
      // These are of no use later.
      if (this.greeted) this.write(message);
    } else {
      this.outbox.add(message);
      this.post();
    }
  }

  /** Resolves to the server's reason for refusing the message, or to null once it is done. */
  ask(message: ClientMessage): Promise<string | null> {
    return new Promise((resolve) => {
      this.askers.set(this.outbox.add(message), resolve);
      this.post();
    });
  }

  close(): void {
    clearInterval(this.pulse);
    this.drop();
  }

  private write(message: object): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  private play(message: Play): void {
    const pending = this.unsent.play?.message;
    if (!pending) {
      this.outbox.setPlay({ message, step: this.step });
      if (this.greeted) this.write(message);
    } else if (JSON.stringify(pending) !== JSON.stringify(message)) {
      this.listener.onRefused("your last move is still on its way");
    }
  }

  /** The server ignores a move that it has had already. */
  private playAgain(): void {
    if (this.greeted && this.unsent.play) this.write(this.unsent.play.message);
  }

  private post(): void {
    const [next] = this.unsent.letters;
    if (!this.greeted || this.posted || !next) return;
    this.posted = next;
    this.write({ ...next.message, sender: next.sender, number: next.number });
  }

  private open(): void {
    const url = new URL(routes.socket(this.room), location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = new WebSocket(url);
    socket.onopen = () => this.write(this.hello);
    socket.onmessage = (event) => this.receive(JSON.parse(event.data));
    socket.onclose = () => this.reconnect();
    this.socket = socket;
    this.heardAt = performance.now();
  }

  private receive(message: ServerMessage): void {
    this.heardAt = performance.now();
    if (message.type === "room" && !this.greeted) {
      this.greeted = true;
      this.setOnline(true);
      this.ping();
      this.post();
    } else if (message.type === "pong") {
      this.awaitsPong = false;
      this.failures = 0;
      this.setOnline(true);
    } else if (message.type === "state") {
      this.settlePlay(message);
    } else if (message.type === "done") {
      this.settleLetter(null);
    } else if (message.type === "error") {
      this.fail(message);
    }
    this.listener.onMessage(message);
  }

  private settlePlay({ position, cause, from, log }: State): void {
    this.step = position.step;
    if (!this.unsent.play) return;
    const { message, step } = this.unsent.play;
    const open =
      message.type === "undo" ? position.may_undo : position.legal[message.seat] !== undefined;
    if (open && message.serial === position.serial) {
      if (cause === "sync") this.playAgain();
      return;
    }
    this.outbox.setPlay(null);
    // The table tells of an undo itself.
    if (message.type === "undo" || cause === "undo") return;
    const made = log[step - from]?.moves[message.seat] ?? position.committed[message.seat];
    if (made !== message.move) {
      this.listener.onRefused("the game had moved on, so your move was not played");
    }
  }

  private settleLetter(refusal: string | null): void {
    const letter = this.posted;
    if (!letter) return;
    this.posted = undefined;
    this.outbox.remove(letter);
    const asker = this.askers.get(letter);
    this.askers.delete(letter);
    if (asker) asker(refusal);
    else if (refusal !== null) this.listener.onRefused(refusal);
    this.post();
  }

  private fail({ code, message, about, try_again }: Failure): void {
    const aboutPlay = about === "move" || about === "undo";
    const aboutLetter = about !== undefined && about === this.posted?.message.type;
    if (code === "gone") {
      this.outbox.clear();
      this.close();
    } else if (try_again && (aboutPlay || aboutLetter)) {
      if (aboutLetter) this.posted = undefined;
      setTimeout(() => (aboutPlay ? this.playAgain() : this.post()), TOO_FAST_MS);
    } else if (aboutLetter) {
      this.settleLetter(code === "stale" ? null : message);
    } else if (code === "refused") {
      // A stale move is settled by the state that made it stale.
      if (aboutPlay) this.outbox.setPlay(null);
      this.listener.onRefused(message);
    }
  }

  private ping(): void {
    this.awaitsPong = true;
    this.pingedAt = performance.now();
    this.write({ type: "ping" });
  }

  /** A sleeping phone or a changed network leaves a socket that is open but dead. */
  private checkPulse(): void {
    if (!this.socket) return;
    const silence = performance.now() - this.heardAt;
    const sincePing = performance.now() - this.pingedAt;
    if (this.greeted && !this.awaitsPong) {
      // What we hear does not show that the server hears us.
      const gap = this.posted || this.unsent.play ? QUIET_MS : LONGEST_PING_GAP_MS;
      if (silence > QUIET_MS || sincePing > gap) this.ping();
      return;
    }
    const patience = Math.min(PATIENCE_MS.first * 1.5 ** this.failures, PATIENCE_MS.most);
    if ((this.greeted ? sincePing : silence) > patience) this.reconnect();
    else if (sincePing > OVERDUE_MS) this.setOnline(false);
  }

  private setOnline(online: boolean): void {
    if (online !== this.online) this.listener.onOnline(online);
    this.online = online;
  }

  private reconnect(): void {
    this.drop();
    this.setOnline(false);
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
    this.socket = this.posted = undefined;
    this.greeted = false;
  }
}
