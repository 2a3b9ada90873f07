// For the browser tests: makes one move through the board. It treats what it can, drives once a
// turn and then passes, so the game is soon lost.

import type { Page } from "@playwright/test";
import type { RoomPlan } from "../../tests/harness";

export const room: RoomPlan = { settings: { epidemics: "6" } };
export const automatic = ["wait"];

/** False if the game has ended. */
export async function ready(page: Page): Promise<boolean> {
  const prompt = page.getByRole("group", { name: "Moves" });
  const skip = prompt.getByRole("button", { name: "Skip" });
  const offered = prompt.locator("[data-move], [data-menu]");
  const ended = page.locator(".pd-ended");
  // The board lets idle windows for events go by, and that may even end the game.
  for (;;) {
    await skip.or(offered).or(ended).first().waitFor();
    if (await offered.first().isVisible()) return true;
    if (await ended.isVisible()) return false;
    await skip.evaluateAll((buttons: HTMLElement[]) => buttons[0]?.click());
  }
}

export default async function makeMove(page: Page): Promise<boolean> {
  if (!(await ready(page))) return false;
  const prompt = page.getByRole("group", { name: "Moves" });
  const fresh = await prompt.getByText("4 actions").isVisible();
  const choices = [
    prompt.locator('[data-move^="treat"]'),
    ...(fresh ? [page.locator('[data-city][data-move^="drive"]')] : []),
    prompt.locator('[data-move="pass"], [data-move="wave"], [data-move^="discard"]'),
  ];
  for (const choice of choices) {
    if ((await choice.count()) === 0) continue;
    const move = await choice.first().getAttribute("data-move");
    // By keyboard, since a phone's map may have the city out of sight.
    await choice.first().press("Enter");
    if (move === "pass") await page.getByRole("button", { name: "Yes, end it" }).press("Enter");
    return true;
  }
  throw new Error(`No move among: ${await prompt.innerText()}`);
}
