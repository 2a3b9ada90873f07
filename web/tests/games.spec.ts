// A whole game on every drawn board, through its driver.

import { gzipSync } from "node:zlib";
import { boardsWith } from "../tools/bundle.js";
import {
  button,
  driverOf,
  expect,
  expectAccessibleEverywhere,
  openRoom,
  play,
  table,
  test,
} from "./harness";

const FIRST_LOAD_BYTES = 300_000;

for (const game of boardsWith()) {
  test(`a whole game of ${game}, then its replay`, async ({ visitor }) => {
    const driver = await driverOf(game);
    const page = await visitor("Ada");
    const loaded: string[] = [];
    const weigh = (response: { url(): string }) => loaded.push(response.url());
    page.on("response", weigh);
    await page.goto("/");
    await page.locator(`[data-game="${game}"]`).waitFor();
    await openRoom(page, { game, seats: ["me", { agent: "random" }], ...driver.room });
    page.off("response", weigh);
    // The browser forgets a body once it leaves the page, so each is fetched again. This counts
    // the shared files twice, and so errs on the safe side.
    const bodies = await Promise.all(
      loaded.map(async (url) => (await page.request.get(url)).body()),
    );
    const bytes = bodies.reduce((sum, body) => sum + gzipSync(body).length, 0);
    expect(bytes).toBeGreaterThan(FIRST_LOAD_BYTES / 10);
    expect(bytes).toBeLessThan(FIRST_LOAD_BYTES);

    expect(await play([page], driver.default, 2)).toBe(2);
    await expectAccessibleEverywhere(page);
    await button(page, "How to play").click();
    await expect(page.getByRole("dialog")).toContainText(/\w.{200}/s);
    await page.keyboard.press("Escape");

    await play([page], driver.default);
    await expect(table(page)).toHaveAttribute("data-state", "over");
    await expect(page.locator(".log li")).not.toHaveCount(0);
    const steps = (await table(page).getAttribute("data-step")) ?? "";

    await page.getByRole("link", { name: "Replay and review" }).click();
    await button(page, "Next move").click();
    await expect(table(page)).toHaveAttribute("data-step", "1");
    await page.keyboard.press("End");
    await expect(table(page)).toHaveAttribute("data-step", steps);
  });
}
