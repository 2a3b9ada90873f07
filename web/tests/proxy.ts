// A bad network between a browser and the server, on loopback. It delays all traffic, and on
// request loses, holds or cuts that of WebSockets.

import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { setTimeout as pause } from "node:timers/promises";

/** Numbers from 0 to 1, the same for the same seed. */
export function seeded(seed: number): () => number {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

interface Link {
  browser: Socket;
  server: Socket;
  webSocket: boolean;
  /** What the browser has sent and the server has not been given. */
  lost: Buffer[];
}

export class BadNetwork {
  url = "";
  /** Which way WebSockets' packets vanish. */
  loses: "nothing" | "up" | "down" | "both" = "nothing";
  private readonly links = new Set<Link>();
  private readonly front = createServer((browser) => this.join(browser));

  constructor(
    private readonly behind: string,
    private readonly delay: () => number = () => 0,
  ) {}

  async start(): Promise<this> {
    await once(this.front.listen(0, "127.0.0.1"), "listening");
    this.url = `http://127.0.0.1:${(this.front.address() as AddressInfo).port}`;
    return this;
  }

  /**
   * Cuts the browser's WebSockets, and loses nothing more. The server is not told: the function
   * that this gives delivers what was lost on the way up after all, and then ends those links.
   */
  cut(): (deliver: boolean) => void {
    const cut = [...this.links].filter(({ webSocket }) => webSocket);
    for (const link of cut) {
      this.links.delete(link);
      link.browser.destroy();
    }
    this.loses = "nothing";
    return (deliver) => {
      for (const { server, lost } of cut) server.end(Buffer.concat(deliver ? lost : []));
    };
  }

  close(): void {
    for (const { browser, server } of this.links)
      for (const end of [browser, server]) end.destroy();
    this.front.close();
  }

  private join(browser: Socket): void {
    const server = connect(Number(new URL(this.behind).port), "127.0.0.1");
    const link: Link = { browser, server, webSocket: false, lost: [] };
    this.links.add(link);
    browser.on("data", (bytes) => {
      link.webSocket ||= bytes.includes("Upgrade: websocket");
    });
    this.carry(link, "up");
    this.carry(link, "down");
  }

  private carry(link: Link, way: "up" | "down"): void {
    const [from, to] = way === "up" ? [link.browser, link.server] : [link.server, link.browser];
    let queue: Promise<unknown> = Promise.resolve();
    // A stream with a gap in it cannot go on.
    let broken = false;
    from.setNoDelay().on("error", () => {});
    from.on("data", (bytes: Buffer) => {
      broken ||= link.webSocket && [way, "both"].includes(this.loses);
      if (broken && way === "up") link.lost.push(bytes);
      if (broken) return;
      const due = pause(this.delay());
      queue = queue.then(() => due).then(() => to.write(bytes));
    });
    from.on("close", () => {
      if (!broken && this.links.has(link)) void queue.then(() => to.end());
    });
  }
}
