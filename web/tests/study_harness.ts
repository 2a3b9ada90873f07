// Runs one of the example studies, perhaps edited, for a test.

import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { test as base } from "./harness";
import { program, root, Server } from "./server";

export type Rows = Record<string, string>[];

interface Study {
  server: Server;
  /** Exports the study, and reads one table. */
  exported(table: string): Rows;
  /** Changes a file of the study, and starts the server again. */
  change(name: string, edit: (text: string) => string): Promise<void>;
}

function parseCsv(text: string): Rows {
  const lines: string[][] = [[]];
  for (const [, quoted, bare, end] of text.matchAll(/(?:"((?:[^"]|"")*)"|([^,\n]*))([,\n])/g)) {
    lines.at(-1)?.push(quoted?.replaceAll('""', '"') ?? bare ?? "");
    if (end === "\n") lines.push([]);
  }
  const [headings = [], ...rows] = lines.slice(0, -1);
  return rows.map((row) => Object.fromEntries(headings.map((name, i) => [name, row[i] ?? ""])));
}

export const test = base.extend<{
  study(game: string, edit?: (text: string) => string): Promise<Study>;
}>({
  study: async ({ expectedErrors }, use) => {
    expectedErrors.push(/WebSocket connection|ERR_CONNECTION/);
    const folder = mkdtempSync(join(tmpdir(), "kibitz-study-"));
    let started: Server | undefined;
    await use(async (game, edit = (text) => text) => {
      cpSync(join(root, "examples/people"), folder, { recursive: true });
      const file = join(folder, `${game}.toml`);
      writeFileSync(file, edit(readFileSync(file, "utf8").replace("pace = 1.5", "pace = 0")));
      const server = await new Server([program(), "serve", "--study", file]).start();
      started = server;
      const exported = (name: string) => {
        execFileSync(program(), ["export", server.data, "--out", folder]);
        return parseCsv(readFileSync(join(folder, `${name}.csv`), "utf8"));
      };
      const change = async (name: string, editFile: (text: string) => string) => {
        await server.kill("SIGTERM");
        writeFileSync(join(folder, name), editFile(readFileSync(join(folder, name), "utf8")));
        await server.start();
      };
      return { server, exported, change };
    });
    await started?.remove();
    rmSync(folder, { recursive: true });
  },
});

export const heading = (page: Page, name: string) => page.getByRole("heading", { name }).waitFor();
