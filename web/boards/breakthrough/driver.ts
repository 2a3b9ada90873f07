// For the browser tests: makes one move through the board. The foremost piece that can move runs
// on, so the game is short.

import type { Page } from "@playwright/test";

export default async function makeMove(page: Page): Promise<void> {
  // Squares run from the top of the page, and one's own pieces start at the bottom.
  await page.locator(".bt-movable").first().click();
  await page
    .getByRole("button", { name: /move here|capture/ })
    .first()
    .click();
}
