// What a page has said in a room and the server has not yet acknowledged. Moves, notes and chat are
// kept in the browser's storage too, so they outlast a reload or a closed tab.

import type { ClientMessage, Numbered } from "../protocol";
import { store, stored } from "../site/storage";

export type Play = Extract<ClientMessage, { type: "move" | "undo" }>;

/** A move or an undo, made when the log had `step` entries. */
export interface PendingPlay {
  message: Play;
  step: number;
}

export interface Letter extends Numbered {
  message: ClientMessage;
}

export interface Unsent {
  play: PendingPlay | null;
  /** In the order in which they are sent, one at a time. */
  letters: readonly Letter[];
}

const same = (a: Numbered, b: Numbered) => a.sender === b.sender && a.number === b.number;

function replaces(message: ClientMessage, old: ClientMessage): boolean {
  if (message.type !== "note" || old.type !== "note") return false;
  return message.seat === old.seat && message.key === old.key;
}

export class Outbox {
  unsent: Unsent;
  private readonly sender = crypto.getRandomValues(new Uint32Array(3)).join("-");
  private count = 0;
  private readonly key: string;

  constructor(
    room: string,
    private readonly onChange: (unsent: Unsent) => void,
  ) {
    this.key = `outbox.${room}`;
    // Another tab may be sending these too. The server carries out each only once.
    this.unsent = this.saved();
    onChange(this.unsent);
  }

  setPlay(play: PendingPlay | null): void {
    this.save({ ...this.saved(), play: play?.message.type === "move" ? play : null });
    this.change({ ...this.unsent, play });
  }

  add(message: ClientMessage): Letter {
    // The first may be on its way, and its answer must find it.
    const outdated = this.unsent.letters.slice(1).find((old) => replaces(message, old.message));
    if (outdated) this.remove(outdated);
    const letter = { sender: this.sender, number: ++this.count, message };
    // The rest, such as resigning, would come as a surprise on a later visit.
    if (message.type === "chat" || message.type === "note") {
      const saved = this.saved();
      this.save({ ...saved, letters: [...saved.letters, letter] });
    }
    this.change({ ...this.unsent, letters: [...this.unsent.letters, letter] });
    return letter;
  }

  remove(letter: Letter): void {
    const without = (from: Unsent) => ({
      ...from,
      letters: from.letters.filter((each) => !same(each, letter)),
    });
    this.save(without(this.saved()));
    this.change(without(this.unsent));
  }

  clear(): void {
    this.save({ play: null, letters: [] });
    this.change({ play: null, letters: [] });
  }

  private change(unsent: Unsent): void {
    this.unsent = unsent;
    this.onChange(unsent);
  }

  private saved(): Unsent {
    return { play: null, letters: [], ...JSON.parse(stored(this.key) || "{}") };
  }

  private save(unsent: Unsent): void {
    store(this.key, unsent.play || unsent.letters.length > 0 ? JSON.stringify(unsent) : "");
  }
}
