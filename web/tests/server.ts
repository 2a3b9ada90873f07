// The programs under test.

import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const root = fileURLToPath(new URL("../..", import.meta.url));

/** "kibitz", or "toy_kibitz", whose games have no drawn board. */
export function program(name = "kibitz"): string {
  return join(process.env.KIBITZ_BIN ?? join(root, "build/release/bin"), name);
}

/** `kibitz serve` on a free port, with a folder of its own. */
export class Server {
  url = "";
  /** What it has printed since it last started. */
  output = "";
  readonly data = mkdtempSync(join(tmpdir(), "kibitz-web-"));
  private child: ChildProcess | undefined;

  constructor(private readonly command = [program(), "serve"]) {}

  /** After `kill`, starts again on the same port and data. */
  async start(): Promise<this> {
    const [file = "", ...args] = this.command;
    const port = this.url ? new URL(this.url).port : "0";
    const child = spawn(file, [...args, "--port", port, "--data", this.data]);
    this.child = child;
    this.output = "";
    let errors = "";
    child.stderr.on("data", (text) => {
      errors = (errors + text).slice(-4000);
    });
    this.url = await new Promise((resolve, reject) => {
      child.on("error", reject).on("close", () => reject(new Error(`${file} ended: ${errors}`)));
      child.stdout.on("data", (text) => {
        this.output += text;
        const url = /(http:\/\/[\d.:]+)\//.exec(this.output)?.[1];
        if (url) resolve(url);
      });
    });
    return this;
  }

  async kill(signal: NodeJS.Signals = "SIGKILL"): Promise<void> {
    if (this.child?.kill(signal)) await once(this.child, "exit");
    this.child = undefined;
  }

  async remove(): Promise<void> {
    await this.kill("SIGTERM");
    rmSync(this.data, { recursive: true, force: true });
  }
}
