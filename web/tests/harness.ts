// What browser tests share. Every page that `visitor` opens fails its test on a console error, an
// exception or a request to another host.

import {
  type BrowserContext,
  type BrowserContextOptions,
  test as base,
  expect,
  type Page,
} from "@playwright/test";
import axe from "axe-core";
import { type Created, type NewRoom, routes } from "../src/protocol";
import { program, Server } from "./server";

export { expect };

/** The default export of web/boards/NAME/driver.ts: makes one move by using the board. It
 * gives false if the game ended first. */
export type Driver = (page: Page) => Promise<unknown>;

/** That file may also export a `room`, for its whole game. The default is one random agent. */
export type RoomPlan = Pick<NewRoom, "settings" | "seats">;

export interface DriverModule {
  default: Driver;
  room?: RoomPlan;
  /** Moves that the board makes by itself. */
  automatic?: string[];
  /** Waits until a move can be made, on a board that tells of other moves first. */
  ready?(page: Page): Promise<unknown>;
  /** Writes a note, on a board that takes them. */
  note?(page: Page, text: string): Promise<void>;
}

export const driverOf = (game: string): Promise<DriverModule> =>
  import(`../boards/${game}/driver.ts`);

export const phone = { viewport: { width: 360, height: 740 }, hasTouch: true };

interface Fixtures {
  /** A new browser with this name stored, or with none for "". It has not opened a page yet. */
  visitor(name: string, options?: BrowserContextOptions): Promise<Page>;
  /** Console errors that the test brings about on purpose. */
  expectedErrors: RegExp[];
}

export const test = base.extend<Fixtures, { server: Server }>({
  server: [
    // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern.
    async ({}, use) => {
      const server = await new Server([program(), "serve", "--grace", "2"]).start();
      await use(server);
      await server.remove();
    },
    { scope: "worker" },
  ],
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads the pattern.
  expectedErrors: ({}, use) => use([]),
  visitor: async ({ browser, server, expectedErrors }, use) => {
    const contexts: BrowserContext[] = [];
    const errors: string[] = [];
    await use(async (name, options = {}) => {
      const origin = options.baseURL ?? server.url;
      const localStorage = name ? [{ name: "kibitz.name", value: name }] : [];
      const context = await browser.newContext({
        baseURL: origin,
        viewport: { width: 1280, height: 800 },
        reducedMotion: "reduce",
        storageState: name ? { cookies: [], origins: [{ origin, localStorage }] } : undefined,
        ...options,
      });
      contexts.push(context);
      context.on("console", (line) => line.type() === "error" && errors.push(line.text()));
      context.on("weberror", (failure) => errors.push(String(failure.error().stack)));
      context.on("request", (request) => {
        const url = request.url();
        if (/^http/.test(url) && !url.startsWith(origin)) errors.push(`requested ${url}`);
      });
      return context.newPage();
    });
    for (const context of contexts) await context.close();
    expect(errors.filter((error) => !expectedErrors.some((each) => each.test(error)))).toEqual([]);
  },
});

export const button = (page: Page, name: string | RegExp) =>
  page.getByRole("button", { name, exact: true });

export const table = (page: Page) => page.locator(".table");

/** Makes a room as the page's visitor and opens it. Its agents move without delay. */
export async function openRoom(page: Page, room: Omit<NewRoom, "name">): Promise<void> {
  const { token } = await (await page.request.post(routes.tokens)).json();
  await page.addInitScript((value) => {
    if (location.protocol === "http:") localStorage.setItem("kibitz.token", value);
  }, token);
  const answer = await page.request.post(routes.rooms, {
    headers: { Authorization: `Bearer ${token}` },
    data: { name: "Host", start: true, pace: "fast", ...room },
  });
  await expect(answer).toBeOK();
  await page.goto(`/room/${((await answer.json()) as Created).id}`);
  await page.locator(".table, .waiting-area").waitFor();
}

/** Opens a room for two people, and starts it. The guest may come by another address. */
export async function openRoomFor(host: Page, guest: Page, room: Omit<NewRoom, "name">) {
  await openRoom(host, { ...room, seats: ["me"], start: false });
  await guest.goto(new URL(host.url()).pathname);
  await button(guest, "Sit here").first().click();
  await expect(host.locator(".observers")).toHaveCount(0);
  await expect(host.locator(".seat:not(.empty)")).toHaveCount(2);
  await button(host, "Start the game").click();
  for (const page of [host, guest]) await table(page).waitFor();
}

export const atStep = (page: Page, step: number) =>
  expect(table(page)).toHaveAttribute("data-step", `${step}`);

/** Agrees to the question that the page asks before something that cannot be undone. */
export const agree = (page: Page) => page.locator("[data-confirms]").click();

/** "mine", "waiting", "offline" or "over", and the position's serial number. */
function stateOf(page: Page): Promise<string> {
  return page.evaluate(() => {
    const { state, serial } = document.querySelector<HTMLElement>(".table")?.dataset ?? {};
    return `${state} ${serial}`;
  });
}

/**
 * Lets whichever page is to move do so, until the game is over or `moves` have been made. Returns
 * how many were.
 */
export async function play(pages: Page[], driver: Driver, moves = Infinity): Promise<number> {
  let made = 0;
  while (made < moves) {
    let states: string[] = [];
    await expect
      .poll(
        async () => {
          states = await Promise.all(pages.map(stateOf));
          const agreed = new Set(states.map((state) => state.split(" ")[1])).size === 1;
          return agreed && states.some((state) => /^(mine|over)/.test(state));
        },
        { intervals: [5, 10, 20, 50], message: "someone is to move" },
      )
      .toBe(true);
    const mover = states.findIndex((state) => state.startsWith("mine"));
    const page = pages[mover];
    if (!page) break;
    await driver(page);
    await expect
      .poll(() => stateOf(page), { intervals: [5, 10, 20, 50], message: "the move is answered" })
      .not.toBe(states[mover]);
    made++;
  }
  return made;
}

/** No serious or critical finding by axe, and nothing wider than the window or than its panel. */
export async function expectAccessible(page: Page): Promise<void> {
  if (!(await page.evaluate("'axe' in window"))) await page.evaluate(axe.source);
  const { violations }: axe.AxeResults = await page.evaluate(
    "axe.run({ resultTypes: ['violations'] })",
  );
  const serious = violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .map(({ id, nodes }) => `${id}: ${nodes[0]?.html} ${nodes[0]?.failureSummary}`);
  expect(serious).toEqual([]);
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - innerWidth);
  expect(overflow, "pixels wider than the window").toBeLessThanOrEqual(0);
  const cramped = await page
    .locator(".side, .segmented")
    .evaluateAll((all) =>
      all.filter((each) => each.scrollWidth > each.clientWidth).map((each) => each.className),
    );
  expect(cramped, "too narrow for what they hold").toEqual([]);
}

/** As it is, and then in the dark on a phone. */
export async function expectAccessibleEverywhere(page: Page): Promise<void> {
  const size = page.viewportSize() ?? phone.viewport;
  await expectAccessible(page);
  await page.setViewportSize(phone.viewport);
  await page.emulateMedia({ colorScheme: "dark" });
  await expectAccessible(page);
  await page.setViewportSize(size);
  await page.emulateMedia({ colorScheme: "light" });
}
