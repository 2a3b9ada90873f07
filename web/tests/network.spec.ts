// Playing through a network that delays, loses and cuts traffic.

import type { Page } from "@playwright/test";
import { type Replay, routes } from "../src/protocol";
import { boardsWith } from "../tools/bundle.js";
import { atStep, type Driver, driverOf, expect, openRoom, table, test } from "./harness";
import { BadNetwork, seeded } from "./proxy";

const SEED = Number(process.env.KIBITZ_SEED ?? 1);
const FAULTS = ["up", "down", "both"] as const;

async function say(page: Page, text: string) {
  await page.getByLabel("Message").fill(text);
  await page.keyboard.press("Enter");
}

/** Makes a move, with a double click if it ends with a click. Gives the number of moves made. */
async function hastyMove(page: Page, driver: Driver): Promise<number> {
  await page.mouse.move(0, 0);
  const made = (await driver(page)) !== false;
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  return Number(made);
}

/** Until it is the page's turn and all that it has said is acknowledged. False once it is over. */
async function nextTurn(page: Page): Promise<boolean> {
  const state = await page.waitForFunction(() => {
    const { state = "" } = document.querySelector<HTMLElement>(".table")?.dataset ?? {};
    const unsent = Object.keys(localStorage).some((key) => key.includes("outbox"));
    return !unsent && /mine|over/.test(state) && state;
  });
  return (await state.jsonValue()) === "mine";
}

for (const [index, game] of boardsWith().entries()) {
  test(`${game} on a bad network loses and doubles nothing`, async ({
    visitor,
    server,
    expectedErrors,
  }) => {
    expectedErrors.push(/WebSocket connection to .* failed/);
    const [luck, delays] = [seeded(SEED + 1000 * index), seeded(SEED)];
    const network = await new BadNetwork(server.url, () => 40 * delays()).start();
    const driver = await driverOf(game);
    const page = await visitor("Ada", { baseURL: network.url });
    let notes: string[] = [];
    page.on("websocket", (socket) =>
      socket.on("framereceived", ({ payload }) => {
        const message = JSON.parse(String(payload));
        if (message.type === "notes") notes = Object.values(message.notes[0] ?? {});
      }),
    );
    await openRoom(page, { game, seats: ["me", { agent: "random" }], ...driver.room });

    const said: string[] = [];
    let moves = 0;
    while (await nextTurn(page)) {
      // The first turns try each fault, however short the game is.
      const fault = FAULTS[said.length < FAULTS.length ? said.length : Math.floor(luck() * 12)];
      if (!fault) {
        moves += await hastyMove(page, driver.default);
        continue;
      }
      // The board may need the network to reach a decision of the person's.
      await driver.ready?.(page);
      network.loses = fault;
      said.push(`Line ${said.length}`);
      await say(page, said.at(-1) ?? "");
      const note = `Note ${said.length}`;
      await driver.note?.(page, note);
      moves += await hastyMove(page, driver.default);
      if (said.length === 1 || luck() < 0.3) await page.reload();
      const end = network.cut();
      await nextTurn(page);
      end(luck() < 0.7);
      if (!driver.note) continue;
      // A later note may replace this one, so each is looked for now.
      await page.reload();
      await table(page).waitFor();
      expect(notes).toContain(note);
    }

    await page.reload();
    await expect(page.locator(".chat p")).toHaveText(said.map((line) => `Ada ${line}`));
    const id = page.url().split("/").at(-1) ?? "";
    const { log }: Replay = await (await page.request.get(routes.replay(id))).json();
    const chosen = log.filter(({ moves }) => moves[0] && !driver.automatic?.includes(moves[0]));
    expect(chosen).toHaveLength(moves);
    await page.close();
    network.close();
  });
}

test("a link that falls silent is noticed, and what waits is shown", async ({
  visitor,
  server,
  expectedErrors,
}) => {
  expectedErrors.push(/WebSocket connection to .* failed/);
  const network = await new BadNetwork(server.url).start();
  const driver = await driverOf("hanabi");
  const page = await visitor("Ada", { baseURL: network.url });
  await page.clock.install();
  await openRoom(page, { game: "hanabi", ...driver.room });
  await nextTurn(page);

  network.loses = "both";
  // By the page's own clock, so that a busy machine does not count.
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 500);
  await page.clock.runFor(4500);
  await expect(table(page)).toHaveAttribute("data-state", "offline");
  await page.clock.resume();

  await driver.note?.(page, "keep");
  await say(page, "Anyone there?");
  await driver.default(page);
  await expect(page.locator(".status-bar")).toContainText(
    /Not sent yet: your move “.+”, 1 note and 1 line of chat/,
  );
  await expect(page.locator(".chat")).toContainText("not sent yet Anyone there?");

  // The old socket stays dead, and nobody closes it.
  network.loses = "nothing";
  await atStep(page, 2);
  await expect(page.locator(".chat p")).toHaveText(["Ada Anyone there?"]);
  await expect(page.getByRole("button", { name: /note: keep$/ })).toHaveCount(1);
  await page.close();
  network.close();
});
