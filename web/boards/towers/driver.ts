import type { Page } from "@playwright/test";
import type { RoomPlan } from "../../tests/harness";

export const room: RoomPlan = {
  settings: { width: "6", height: "4", obstacles: "2", turns: "30" },
};

/** Left sends soldiers while it can pay, and Right lets them through. */
export default async function move(page: Page): Promise<void> {
  const melee = page.locator(".tw-shop.tw-side-0 .tw-ware:not(.tw-later)", { hasText: "Melee" });
  const wait = page.getByRole("button", { name: "Wait", exact: true });
  // Waiting is by key, since a click on the same spot counts only after a pause.
  await ((await melee.count()) > 0 ? melee.click() : wait.press("Enter"));
}
