// Following a game at a real table, on a phone.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync } from "node:fs";
import type { Locator, Page } from "@playwright/test";
import { type Created, type Frames, type Replay, routes } from "../../../src/protocol";
import { unpacked } from "../../../src/replay/frames";
import { button, expect, expectAccessible, phone, table, test } from "../../../tests/harness";
import { program } from "../../../tests/server";
import type { Happening, View } from "../view";
import { planRules } from "../windows";
import { titled } from "../words";
import { moves } from "./scene";

const cardButton = (page: Page, card: string) => page.locator(`[data-card="${card}"] button`);

async function viewAt(page: Page, id: string, step: number): Promise<View> {
  const answer = await page.request.get(routes.frames(id, step, 1, { text: false }));
  return unpacked(((await answer.json()) as Frames).frames)[0]?.view as View;
}

async function replayOf(page: Page, id: string): Promise<Replay<Happening>> {
  return (await page.request.get(routes.replay(id))).json();
}

/** Uploads a game between agents, to read its positions and cards from. */
async function recordedGame(page: Page): Promise<string> {
  const file = test.info().outputPath("game.jsonl");
  mkdirSync(test.info().outputDir, { recursive: true });
  const options = ["--set", "players=4", "--set", "epidemics=6", "--seed", "3"];
  execFileSync(program(), [
    "play",
    "pandemic",
    "--agent",
    "scripted",
    ...options,
    "--record",
    file,
  ]);
  const { token } = await (await page.request.post(routes.tokens)).json();
  const headers = { Authorization: `Bearer ${token}` };
  const answer = await page.request.post(routes.replays, { headers, data: readFileSync(file) });
  return ((await answer.json()) as Created).id;
}

/** Taps what makes an entry, and waits until the board has let its idle windows go by. */
async function enter(page: Page, target: Locator) {
  const serial = (await table(page).getAttribute("data-serial")) ?? "";
  await target.tap();
  await page.locator(`.table:not([data-serial="${serial}"], [data-state=waiting])`).waitFor();
}

async function makeMove(page: Page, move: string) {
  const offer = page.locator(`button[data-move="${move}"]`);
  const menus = await moves(page).locator("[data-menu]").all();
  while ((await offer.count()) === 0 && menus.length > 0) await menus.shift()?.tap();
  await enter(page, offer.first());
}

test("Pandemic: a recorded game is followed by taps alone", async ({
  visitor,
  server,
  expectedErrors,
}) => {
  const page = await visitor("Ada", phone);
  const source = await recordedGame(page);
  const [start, { log }] = [await viewAt(page, source, 0), await replayOf(page, source)];

  await page.goto("/");
  const cubes = (city: string) => Object.values(start.cubes[city] ?? {})[0] ?? 0;
  const setUp = [
    page.getByRole("link", { name: "Follow a real game" }),
    ...start.players.map(({ role }) => button(page, titled(role))),
    button(page, "6"),
    button(page, "Done"),
    ...start.players.flatMap(({ hand }) => hand.map((card) => cardButton(page, card))),
    ...start.infection_discards
      .toSorted((a, b) => cubes(b) - cubes(a))
      .map((city) => cardButton(page, city)),
    button(page, titled(start.players[start.current]?.role ?? "")),
    button(page, "Start following"),
  ];
  for (const target of setUp) await target.tap();
  expect(setUp.length).toBeLessThanOrEqual(35);
  await page.locator(".table[data-state=mine]").waitFor();
  await expectAccessible(page);

  const id = /table\/([\w-]+)/.exec(page.url())?.[1] ?? "";
  const story = (entries: typeof log) => entries.flatMap(({ events }) => events);
  const isAt = async (state: string) => (await table(page).getAttribute("data-state")) === state;
  let cardTaps = 0;
  for (const [step, { moves: made, events }] of log.entries()) {
    const move = Object.values(made)[0] ?? "";
    if (!planRules.isIdle(move)) await makeMove(page, move);
    // The board lets most windows go by, and asks about the rest.
    const behind = async () =>
      story((await replayOf(page, id)).log).length < story(log.slice(0, step + 1)).length;
    while (events.length > 0 && (await button(page, "Continue").isVisible()) && (await behind())) {
      await enter(page, button(page, "Continue"));
      cardTaps++;
    }
    const forecast = move === "play forecast" ? (await viewAt(page, source, step + 1)).pending : [];
    for (; forecast.length > 0 && (await isAt("card")); cardTaps++)
      await enter(
        page,
        page.locator(forecast.map((card) => `[data-card="${card}"] button`).join()).first(),
      );
    for (const { kind, card, cities } of events) {
      const turned = kind === "draw" ? card : /^(infect|epidemic)$/.test(kind) && cities?.[0];
      if (!turned || (await cardButton(page, turned).count()) === 0) continue;
      await enter(page, cardButton(page, turned));
      if (++cardTaps !== 3) continue;
      await test.step("a card is taken back, and the game survives a restart", async () => {
        await expect(page.getByRole("region", { name: "On the real board" })).toContainText(
          /Put|Epidemic/,
        );
        await expectAccessible(page);
        await enter(page, button(page, "Take back"));
        expectedErrors.push(/ERR_CONNECTION|ERR_EMPTY/);
        await server.kill();
        await server.start();
        await page.reload();
        await enter(page, cardButton(page, turned));
      });
    }
  }

  const followed = await replayOf(page, id);
  expect(story(followed.log)).toEqual(story(log));
  expect(await viewAt(page, id, followed.log.length)).toEqual(
    await viewAt(page, source, log.length),
  );
  const turns = log.at(-1)?.turn ?? 0;
  console.log(`${setUp.length} taps to set up, and ${cardTaps} for the cards of ${turns} turns`);
  expect(cardTaps / turns).toBeLessThanOrEqual(6);

  const watcher = await visitor("Ben");
  await watcher.goto(page.url());
  await expect(table(watcher)).toHaveAttribute("data-state", "over");
  await expect(button(watcher, "Take back")).toHaveCount(0);
  await page.getByRole("link", { name: "Review the game" }).tap();
  await expect(page.locator(".chart")).toBeVisible();
});

test("Pandemic: a game is joined in its middle, with mistakes shown where they are", async ({
  visitor,
}) => {
  const page = await visitor("Ada", phone);
  await page.goto("/follow/pandemic");
  const tap = async (...names: string[]) => {
    for (const name of names)
      await (/^[a-z]/.test(name) ? cardButton(page, name) : button(page, name)).tap();
  };
  await tap("In mid-game", "Medic", "Scientist", "Done", "Scientist", "Done");
  await tap("cairo", "paris", "lima", "essen", "milan", "Done");
  await tap("tokyo", "osaka", "seoul", "delhi", "airlift", "Done", "atlanta", "Done");
  await tap("lagos", "lagos", "Done", "miami", "Done");
  await expect(page.locator(".pd-ask")).toContainText("in no pile yet: Lagos");
  await tap("lagos", "Done");
  await expect(page.locator(".pd-faulty")).toContainText(/Player discards.*is a card missing/);
  await expect(button(page, "Start following")).toBeDisabled();
  await page.reload();
  await page.locator(".pd-faulty .pd-part").tap();
  await tap("sydney", "Done", "Start following");
  await expect(page.locator(".status-bar")).toContainText("Scientist to move");
  await tap("Advice");
  await expect(page.locator(".plan-steps li")).not.toHaveCount(0);

  await tap("Share");
  const position = await page.getByRole("textbox", { name: "The position" }).inputValue();
  expect(position).toContain("2 cubes: Lagos\n");
  await page.goto("/follow/pandemic");
  await tap("Paste");
  await page.getByRole("textbox").fill(position.replace("Lagos", "Lagoss"));
  await expect(page.locator(".problem")).toContainText(/did you mean.*2 cubes: Lagoss/i);
  await page.getByRole("textbox").fill(position);
  await tap("Start following");
  await expect(page.locator(".status-bar")).toContainText("Scientist to move");
});
