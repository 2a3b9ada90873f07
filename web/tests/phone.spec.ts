// What must be on the screen of a small phone, in pages that are not a game's table.

import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import { button, expect, phone } from "./harness";
import { program } from "./server";
import { test } from "./study_harness";

test("the tutorial shows each button together with its words", async ({ visitor, study }) => {
  const { server } = await study("pandemic");
  const viewport = { width: 360, height: 640 };
  const page = await visitor("", { ...phone, viewport, baseURL: server.url });
  await page.goto("/?PROLIFIC_PID=5f3a9c");
  await button(page, "I agree to take part").tap();
  await page.getByLabel("How old are you?").fill("34");
  await page.getByRole("radio").first().check();
  await button(page, "Continue").tap();
  await expect(button(page, "Next")).toBeInViewport();
  await button(page, "Next").tap();
  for (const [i, move] of ["treat blue", "drive atlanta", "take atlanta", "cure blue"].entries()) {
    await page.locator(`[data-lesson="${i + 2}"]`).waitFor();
    const control = page.locator(`[data-move="${move}"]`).first();
    for (const each of [control, page.locator(".coach")]) {
      await expect(each).toBeInViewport({ ratio: 0.95 });
    }
    await control.tap();
  }
});

test("a report's table shows its figures beside long names", async ({ visitor }) => {
  const out = test.info().outputPath("out");
  const agents = ["--agent", "random", "--agent", "mcts:moves=macro,simulations=2"];
  execFileSync(program(), ["study", "pandemic", ...agents, "--games", "2", "--out", out], {
    stdio: "pipe",
  });
  const page = await visitor("", phone);
  await page.goto(pathToFileURL(`${out}/report.html`).href);
  const rate = page.locator("thead th", { hasText: /^Win rate$/ }).first();
  await rate.evaluate((cell) => cell.closest("details")?.setAttribute("open", ""));
  const box = await rate.boundingBox();
  expect((box?.x ?? Infinity) + (box?.width ?? 0)).toBeLessThan(phone.viewport.width - 24);
});
