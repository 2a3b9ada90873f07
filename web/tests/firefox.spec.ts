// A whole game on every drawn board in Firefox. Playwright's usual Firefox is a build of its own,
// so the system's is driven over WebDriver BiDi.

import { boardsWith } from "../tools/bundle.js";
import { driverOf, expect, openRoom, play, table, test } from "./harness";

test.use({
  // Playwright's types do not list it yet.
  browserName: "_bidiFirefox" as "firefox",
  launchOptions: {
    executablePath: process.env.KIBITZ_FIREFOX || "/usr/bin/firefox-esr",
    firefoxUserPrefs: { "ui.prefersReducedMotion": 1 },
  },
});

for (const game of boardsWith()) {
  test(`a whole game of ${game} in Firefox`, async ({ visitor }) => {
    const driver = await driverOf(game);
    const page = await visitor("Ada");
    await openRoom(page, { game, ...driver.room, seats: ["me", { agent: "random" }] });
    expect(await page.evaluate(() => navigator.userAgent)).toContain("Firefox");
    expect(await play([page], driver.default)).toBeGreaterThan(0);
    await expect(table(page)).toHaveAttribute("data-state", "over");
    await expect(page.locator(".log li")).not.toHaveCount(0);
  });
}
