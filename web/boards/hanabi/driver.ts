import type { Page } from "@playwright/test";
import type { RoomPlan } from "../../tests/harness";

export const room: RoomPlan = { seats: ["me", { agent: "conventions" }] };

export async function note(page: Page, text: string): Promise<void> {
  await page.locator(".hb-own .hb-card").last().click();
  await page.getByLabel("Note on this card").fill(text);
  await page.keyboard.press("Enter");
}

/** Plays soundly while the deck is thick, and then blindly, which soon burns the fuses. */
export default async function move(page: Page): Promise<void> {
  const own = page.locator(".hb-to-act");
  const surePlay = own.getByRole("button", { name: /, playable/ });
  const worthAHint = page.locator(
    ".hb-hand:not(.hb-to-act) .hb-card:not(.hb-kept):has(.hb-playable)",
  );
  const tokens =
    (await page.getByRole("img", { name: /^Hints: / }).getAttribute("aria-label")) ?? "";
  const [left, most] = tokens.match(/\d+/g) ?? [];
  const early = Number(await page.getByRole("img", { name: /^Deck: / }).textContent()) > 30;
  const choose = (name: RegExp) => page.getByRole("dialog").getByRole("button", { name }).click();

  if ((await surePlay.count()) > 0) {
    await surePlay.first().click();
    await choose(/^Play/);
  } else if (early && left !== "0" && (await worthAHint.count()) > 0) {
    await worthAHint.first().click();
    await choose(/^Hint \d/);
  } else {
    await own.locator(".hb-card").first().click();
    await choose(early && left !== most ? /^Discard/ : /^Play/);
  }
}
