// What this board's browser tests share.

import type { Locator, Page } from "@playwright/test";
import type { NewRoom } from "../../../src/protocol";
import { agree, expect, table } from "../../../tests/harness";

/** A room at a position after the only epidemic, with both seats held by the visitor. */
export function tableOf(lines: string, events = "none"): Omit<NewRoom, "name"> {
  const position = `epidemics: 1 of 1; ${lines.replaceAll(/\n\s*/g, "; ")}`;
  return { game: "pandemic", settings: { position, events }, seats: ["me", "me"] };
}

export const city = (page: Page, label: string) =>
  page.locator(`[data-city][data-place-name="${label}"]`);
export const moves = (page: Page) => page.getByRole("group", { name: "Moves" });
export const sheet = (page: Page) => page.locator(".pd-sheet");

/** A move made before the answer to the last one would be refused as stale. */
export async function press(page: Page, target: Locator) {
  await target.waitFor();
  const serial = (await table(page).getAttribute("data-serial")) ?? "";
  const sends = await target.evaluate(
    (element) => element.hasAttribute("data-move") || /Undo|Cancel/.test(element.textContent ?? ""),
  );
  const asks = (await target.getAttribute("data-move")) === "pass";
  await target.click();
  if (asks) await agree(page);
  if (sends) await expect(table(page)).not.toHaveAttribute("data-serial", serial);
}

export async function choose(page: Page, ...names: (string | RegExp)[]) {
  for (const name of names)
    await press(page, moves(page).or(sheet(page)).getByRole("button", { name }));
}

export const card = (page: Page, name: string) =>
  page.getByRole("list", { name: "Players" }).getByRole("button", { name });
