import type { Page } from "@playwright/test";
import {
  atStep,
  button,
  expect,
  expectAccessible,
  openRoom,
  openRoomFor,
  phone,
  test,
} from "../../tests/harness";

/** A path cannot visit both of the other corners. */
async function freeCorner(page: Page): Promise<string> {
  await page.locator('[data-place="5,0"]').hover();
  await expect(page.locator(".tw-status")).toContainText("(5, 0)");
  return (await page.locator(".tw-status").innerText()).includes("free ground") ? "5,0" : "0,1";
}

test("two people commit, save up and fast-forward through a game of Towers", async ({
  visitor,
}) => {
  const [ada, ben] = [await visitor("Ada"), await visitor("Ben", phone)];
  const settings = { width: "6", height: "2", obstacles: "0", gold: "60" };
  await openRoom(ada, { game: "towers", settings, start: false });
  await ben.goto(ada.url());
  await button(ben, "Sit here").click();
  await expect(ada.locator(".seat", { hasText: "Ben" })).toBeVisible();
  await button(ada, "Start the game").click();
  const corner = await freeCorner(ada);
  const place = `[data-place="${corner}"]`;

  await test.step("a move stays secret until both have chosen", async () => {
    await button(ada, /^Farm/).click();
    await ada.locator(place).click();
    await expect(ada.locator(".tw-status")).toContainText("Ben is still choosing");
    await expect(ben.getByRole("region", { name: "Left" })).toContainText("ready");
    await expect(ben.locator(".tw-pending-mark")).toHaveCount(0);
    await button(ben, /^Farm/).tap();
    await ben.locator(place).tap();
    await expect(ben.locator(".tw-status")).toContainText("free ground");
    await expectAccessible(ben);
    await atStep(ben, 0);
    await ben.locator(place).tap();
    await expect(ada.locator(".log")).toContainText("both sides chose that place");
  });

  await test.step("saving up buys when the gold is there, which stops the other's wait", async () => {
    await expect(button(ada, /^Melee/)).toContainText("in 3 turns");
    await button(ada, /^Melee/).click();
    await button(ben, "Fast-forward").tap();
    await expect(ben.locator(".tw-status")).toContainText("Stopped: an enemy has set out");
    await atStep(ben, 5);
    await expect(ada.getByRole("region", { name: "Left" })).toContainText("1 soldier");
  });

  await test.step("an enemy near the gate stops it again", async () => {
    await ada.keyboard.press("f");
    await button(ben, "Wait 10").tap();
    await expect(ben.locator(".tw-status")).toContainText("an enemy is near your gate");
    await atStep(ben, 7);
    await button(ben, "Wait 10").tap();
  });

  await expect(ben.locator(".status-bar")).toContainText("Ada got a soldier through on turn 12");
});

test("a pick in Towers counts once, and stays in sight until the turn is played", async ({
  visitor,
}) => {
  const [ada, ben] = [await visitor("Ada"), await visitor("Ben")];
  await openRoomFor(ada, ben, { game: "towers", settings: { gold: "1000" } });
  await button(ada, /^Melee/).dblclick();
  await ada.keyboard.press("2");
  const status = ada.locator(".tw-status");
  await expect(status).toContainText(/Send a melee.*Ben is still choosing/);
  await ada.reload();
  await expect(status).toContainText(/Send a melee.*Ben is still choosing/);
  await expect(button(ada, /^Ranged/)).toBeDisabled();

  // Neither page has been given the focus.
  await ben.keyboard.press("w");
  await atStep(ada, 1);
  await expect(status).toContainText("Buy one thing");
  await ada.getByLabel("Message").pressSequentially("1w");
  await expect(status).toContainText("Buy one thing");
  await expect(ada.getByRole("region", { name: "Left" })).toContainText("1 soldier");
});

test("a phone scrolls to the place that is advised", async ({ visitor }) => {
  const page = await visitor("Ada", phone);
  await openRoom(page, {
    game: "towers",
    settings: { width: "30", height: "12" },
    seats: [{ agent: "random" }, "me"],
  });
  await button(page, "Zoom").tap();
  await button(page, "What would the agent do?").tap();
  const build = page.locator(".choices button", { hasText: "Build" }).first();
  const mark = page.locator(".tw-advice-mark");
  await build.tap();
  await expect(mark).toBeInViewport({ ratio: 0.9 });

  // The choice that is shown already brings its place back too.
  await page.locator(".tw-field").evaluate((field) => {
    field.scrollLeft = field.scrollLeft > field.clientWidth ? 0 : field.scrollWidth;
  });
  await expect(mark).not.toBeInViewport();
  await build.tap();
  await expect(mark).toBeInViewport({ ratio: 0.9 });
});
