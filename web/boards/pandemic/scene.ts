// What this board's browser tests share.

import type { Page } from "@playwright/test";
import type { NewRoom } from "../../src/protocol";

/** A room at a position after the only epidemic, with both seats held by the visitor. */
export function tableOf(lines: string, events = "none"): Omit<NewRoom, "name"> {
  const position = `epidemics: 1 of 1; ${lines.replaceAll(/\n\s*/g, "; ")}`;
  return { game: "pandemic", settings: { position, events }, seats: ["me", "me"] };
}

export const city = (page: Page, label: string) =>
  page.locator(`[data-city][data-place-name="${label}"]`);
export const moves = (page: Page) => page.getByRole("group", { name: "Moves" });
export const sheet = (page: Page) => page.locator(".pd-sheet");
