// Advice on whole turns, and the review.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { button, expect, expectAccessibleEverywhere, openRoom, test } from "../../../tests/harness";
import { root } from "../../../tests/server";
import { city, moves, tableOf } from "./scene";

const caseFile = (name: string) => join(root, "tests/coach/cases", name);
const advice = (page: Page) => page.getByRole("region", { name: "Advice" });

async function adviseOnSureWin(page: Page) {
  const position = readFileSync(caseFile("sure_win.txt"), "utf8");
  await openRoom(page, {
    game: "pandemic",
    settings: { position },
    seats: ["me", "me", "me", "me"],
  });
  await expect(button(page, "End turn")).toBeVisible();
  await button(page, "What would the agent do?").click();
  await expect(advice(page)).toContainText(/100% to win.*Airlift.*cures black and wins/);
}

test("Pandemic: one button plays a plan that needs a partner's event", async ({ visitor }) => {
  const page = await visitor("Ada");
  await adviseOnSureWin(page);
  await expectAccessibleEverywhere(page);
  await button(page, "Play the plan").click();
  await expect(page.locator(".status-bar")).toContainText("Won!");
});

test("Pandemic: the board stops at the window that a plan needs", async ({ visitor }) => {
  const page = await visitor("Ada");
  await adviseOnSureWin(page);
  await expect(moves(page)).toContainText("Quarantine Specialist: Play an event");
  await moves(page).locator(".pd-advised").click();
  await page.locator(".pd-sheet .pd-advised").click();
  await expect(moves(page)).toContainText("Choose where the Medic flies");
  await city(page, "Khartoum").press("Enter");
  await expect(advice(page).locator("[aria-current]")).toContainText("takes");
  await button(page, "Play this move").click();
  await expect(advice(page).locator("[aria-current]")).toContainText("discards");
  await button(page, "Play the rest").click();
  await expect(page.locator(".status-bar")).toContainText("Won!");
});

test("Pandemic: a turn of one's own is judged without being made", async ({ visitor }) => {
  const page = await visitor("Ada");
  const position = `Scientist in Atlanta: Paris, Lima
    Researcher in Tokyo: Cairo, Government Grant
    player discards: Essen, Milan, Madrid, London, Moscow
    outbreaks: 7; 3 cubes: Miami; on top: Miami, Delhi, Seoul, Milan`;
  await openRoom(page, tableOf(position, "government_grant"));
  await expect(button(page, "End turn")).toBeVisible();
  await button(page, "What would the agent do?").click();
  await expect(advice(page)).toContainText(/averts an outbreak .* Miami \(50%\)/);
  await button(page, "What if…").click();
  await expect(advice(page)).toContainText("Try your own moves");
  await page.locator('[data-city][data-move="drive chicago"]').press("Enter");
  await expect(city(page, "Chicago")).toHaveAccessibleName(/the Scientist/);
  await button(page, "End turn").click();
  await button(page, "Yes, end it").click();
  await expect(advice(page)).toContainText(/points worse than the advice.*risk of an outbreak/);
  await button(page, "Back to the game").click();
  await expect(city(page, "Atlanta")).toHaveAccessibleName(/the Scientist/);
  await expect(page.locator(".log")).toContainText("No moves yet");
});

for (const [file, turn, better] of [
  ["passed_cure.jsonl", /Turn 23.*Medic/, /Better.*100%.*cures black/],
  ["unplayed_airlift.jsonl", /Turn 25.*Medic/, /Better.*100%.*takes Cairo/],
] as const) {
  test(`Pandemic: the review of ${file} starts with the turn that lost it`, async ({ visitor }) => {
    const page = await visitor("Ada");
    await page.goto("/");
    await page.locator("[type=file]").setInputFiles(caseFile(file));
    await button(page, "Review the game").click();
    await expect(page.locator(".conclusion")).toContainText("luck of the cards", {
      timeout: 200_000,
    });
    const first = page.locator(".costliest button").first();
    await expect(first).toContainText(turn);
    await first.click();
    await expect(page.locator(".decision")).toContainText(better);
    await expect(page.locator(".pd-plan .pd-arrow")).not.toHaveCount(0);
  });
}
