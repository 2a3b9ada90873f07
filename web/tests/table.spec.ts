// What the table offers around any board.

import type { Page } from "@playwright/test";
import { button, expect, expectAccessible, openRoom, play, table, test } from "./harness";
import { program, Server } from "./server";

/** Works the plain board with the keyboard alone. */
async function firstMove(page: Page) {
  await page.getByRole("group", { name: "Moves" }).getByRole("button").first().press("Enter");
}

test("one click starts a game, which then waits among my games", async ({ visitor }) => {
  const page = await visitor("");
  await page.goto("/");
  await page.locator("[data-game=hanabi] .primary").click();
  await expect(page.locator(".players")).toContainText(/Guest \d+.*\(agent\)/);
  await page.getByRole("link", { name: "Kibitz, home" }).click();
  await expect(page.getByRole("region", { name: "My games" })).toContainText(/Hanabi.*Your turn/);
});

test("advice can be played, and the move taken back", async ({ visitor }) => {
  const page = await visitor("Ada");
  await openRoom(page, { game: "pandemic", seats: ["me", "me"], settings: { rules: "paindemic" } });
  await expect(button(page, "Undo")).toBeDisabled();
  await button(page, "What would the agent do?").click();
  await expect(page.locator(".plan-steps li")).not.toHaveCount(0);
  await expectAccessible(page);
  await button(page, "Play this move").click();
  await expect(table(page)).toHaveAttribute("data-step", "1");
  await expect(page.locator(".plan-steps .done")).toHaveCount(1);
  await page.locator(".status-bar").getByRole("button", { name: "Undo" }).click();
  await expect(table(page)).toHaveAttribute("data-step", "0");
});

test("a game without a drawn board is played on the plain one", async ({ visitor }) => {
  const toys = await new Server([program("toy_kibitz"), "serve"]).start();
  try {
    const page = await visitor("Ada", { baseURL: toys.url });
    await openRoom(page, { game: "duel", seats: ["me", { agent: "random" }] });
    await expect(page.getByRole("region", { name: "Position" })).toHaveText('{"round":0,"lead":0}');
    await expectAccessible(page);
    expect(await play([page], firstMove)).toBeGreaterThan(0);
    await expect(table(page)).toHaveAttribute("data-state", "over");
    await page.close();
  } finally {
    await toys.remove();
  }
});

test("a wrong link says so", async ({ visitor, expectedErrors }) => {
  expectedErrors.push(/status of 404/);
  const page = await visitor("Ada");
  for (const [path, heading] of Object.entries({
    "/room/nothing": "This room cannot be opened",
    "/replay/nothing": "This replay cannot be opened",
    "/nothing": "No such page",
  })) {
    await page.goto(path);
    await expect(page.getByRole("heading", { level: 1 })).toHaveText(heading);
  }
});
