// Telling someone that it is their turn, with the browser's own notifications.

import type { Page, Worker } from "@playwright/test";
import driver from "../boards/breakthrough/driver";
import { button, expect, expectAccessible, openRoom, phone, play, table, test } from "./harness";

const shownBy = (worker: Worker) => (): Promise<string[]> =>
  worker.evaluate("registration.getNotifications().then((all) => all.map(({ body }) => body))");

/**
 * No test can reach the system's tray, and a browser moves windows only for a real click. So this
 * sends the worker the event, and returns what the worker asks for.
 */
function clickIn(worker: Worker): Promise<string> {
  return worker.evaluate(`new Promise(async (resolve) => {
    ExtendableEvent.prototype.waitUntil = () => {};
    WindowClient.prototype.focus = () => resolve("focus");
    clients.openWindow = (path) => resolve("open " + path);
    const [notification] = await registration.getNotifications();
    dispatchEvent(new NotificationEvent("notificationclick", { notification }));
  })`);
}

const look = (page: Page, here: boolean) =>
  page.evaluate((here) => {
    document.hasFocus = () => here;
    dispatchEvent(new Event(here ? "focus" : "blur"));
  }, here);

test("a turn that comes while I look away brings a sound and a notification", async ({
  visitor,
}) => {
  const page = await visitor("Ada", { ...phone, permissions: ["notifications"] });
  await page.addInitScript(() => {
    let tones = 0;
    OscillatorNode.prototype.start = () => Object.assign(window, { tones: ++tones });
    OscillatorNode.prototype.stop = () => {};
    // As on a phone.
    window.Notification = new Proxy(Notification, {
      construct() {
        throw new TypeError("Illegal constructor");
      },
    });
  });
  await openRoom(page, { game: "breakthrough", seats: ["me", { agent: "random" }] });
  const room = new URL(page.url()).pathname;
  expect(page.context().serviceWorkers()).toEqual([]);
  const started = page.context().waitForEvent("serviceworker");
  await button(page, "Settings").click();
  await page.getByLabel("Notify me on my turn").check();
  const worker = await started;
  const shown = shownBy(worker);
  await page.waitForFunction(() => localStorage.getItem("kibitz.notify") === "on");
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  const moveAndPause = async () => {
    await button(page, "Pause").click();
    await expect(button(page, "Pause")).toHaveAttribute("aria-pressed", "true");
    await play([page], driver, 1);
    await expect(page.locator(".status-bar")).toContainText("Paused");
    await expect.poll(shown).toEqual([]);
  };
  const turnComes = async () => {
    await look(page, false);
    await button(page, "Fast").click();
    await expect.poll(shown).toEqual(["It is your turn in Breakthrough."]);
  };

  await test.step("a click brings the page back", async () => {
    await moveAndPause();
    await turnComes();
    expect(await page.evaluate("tones")).toBeGreaterThan(0);
    expect(await clickIn(worker)).toBe("focus");
    await expect.poll(shown).toEqual([]);
  });

  await test.step("it closes when I move, come back or reload", async () => {
    await moveAndPause();
    await turnComes();
    await moveAndPause();
    await turnComes();
    await look(page, true);
    await expect.poll(shown).toEqual([]);
    await moveAndPause();
    await turnComes();
    await page.reload();
    await expect(table(page)).toHaveAttribute("data-state", "mine");
    await expect.poll(shown).toEqual([]);
  });

  await test.step("a click opens a room whose tab has been closed", async () => {
    await moveAndPause();
    await turnComes();
    await page.close();
    await expect
      .poll(() => worker.evaluate("clients.matchAll({ includeUncontrolled: true })"))
      .toEqual([]);
    expect(await clickIn(worker)).toBe(`open ${room}`);
  });
});

test("a browser that blocks notifications is explained", async ({ visitor }) => {
  const page = await visitor("Ada", { permissions: [] });
  await page.addInitScript(() => {
    Notification.requestPermission = async () => "denied";
  });
  await page.goto("/");
  await button(page, "Settings").click();
  await page.getByLabel("Notify me on my turn").click();
  await expect(page.getByRole("dialog")).toContainText("blocks the site's notifications");
  await expect(page.getByLabel("Notify me on my turn")).not.toBeChecked();
});

test("a page that wakes up with a dead connection makes a new one", async ({ visitor }) => {
  const page = await visitor("Ada");
  let sockets = 0;
  await page.routeWebSocket(/socket$/, (socket) => {
    const server = socket.connectToServer();
    const deaf = ++sockets === 1;
    socket.onMessage((text) => (deaf && String(text).includes('"ping"')) || server.send(text));
  });
  await page.clock.install();
  await openRoom(page, { game: "breakthrough", seats: ["me", "me"] });
  await page.clock.pauseAt((await page.evaluate(() => Date.now())) + 10_000);
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await page.clock.runFor(4000);
  await expect.poll(() => sockets).toBe(2);
  await expect(table(page)).toHaveAttribute("data-state", "mine");
});
