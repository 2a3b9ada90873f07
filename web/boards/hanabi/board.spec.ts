import type { Locator, Page } from "@playwright/test";
import {
  button,
  expect,
  expectAccessible,
  openRoom,
  phone,
  play,
  table,
  test,
} from "../../tests/harness";
import driver from "./driver";

const cardsOf = (page: Page, owner: string) =>
  page.getByRole("button", { name: new RegExp(`^${owner} \\d\\w\\w card`) });

/** What each card's label says that it is: "red 3" or "hidden". */
async function faces(cards: Locator): Promise<string[]> {
  const labels = await cards.locator(".visually-hidden").allTextContents();
  return labels.map((label) => /: ([^,]+)/.exec(label)?.[1] ?? "");
}

test("two players and an observer each see their own side of a game of Hanabi", async ({
  visitor,
}) => {
  const ada = await visitor("Ada", { reducedMotion: "no-preference" });
  const [ben, cy] = [await visitor("Ben", phone), await visitor("Cy")];
  await openRoom(ada, { game: "hanabi", settings: { rules: "rainbow" }, start: false });
  await ben.goto(ada.url());
  await button(ben, "Sit here").click();
  await expect(ada.locator(".seat", { hasText: "Ben" })).toBeVisible();
  await button(ada, "Start the game").click();
  await cy.goto(ada.url());

  const hidden = Array(5).fill("hidden");
  await expect.poll(() => faces(cardsOf(ada, "Your"))).toEqual(hidden);
  await expect.poll(() => faces(cardsOf(cy, "(Ada|Ben)'s"))).toEqual([...hidden, ...hidden]);
  const bens = await faces(cardsOf(ada, "Ben's"));
  const rank = bens[0]?.at(-1);
  const touched = bens.filter((card) => card.endsWith(` ${rank}`));

  await test.step("a hint is previewed and given by keyboard", async () => {
    await cardsOf(ada, "Your").first().focus();
    await ada.keyboard.press("ArrowUp");
    await ada.keyboard.press("Enter");
    await button(ada, new RegExp(`^Hint ${rank}`)).focus();
    await expect.poll(() => faces(ada.locator(".hb-previewed"))).toEqual(touched);
    await expectAccessible(ada);
    await ada.keyboard.press("n");
    await expect(cy.locator(".log")).toContainText(`Ada hints ${rank} to Ben: the 1st`);
    await expect(cardsOf(ada, "Ben's").first()).toBeFocused();
  });

  await test.step("each level of help tells more", async () => {
    const labelled = (text: string) =>
      ben.getByRole("button", { name: new RegExp(`^Your .*${text}`) });
    await button(ben, "None").tap();
    await expect(labelled(`just hinted ${rank}`)).toHaveCount(touched.length);
    await expect(labelled("known to be")).toHaveCount(0);
    await button(ben, "Hints").tap();
    await expect(labelled("known to be")).toHaveCount(touched.length);
    await button(ben, "Full").tap();
    await expect(labelled("known to be")).toHaveCount(5);
  });

  await test.step("a note outlasts a reload, and follows its card", async () => {
    await cardsOf(ben, "Your").last().tap();
    await ben.getByLabel("Note on this card").pressSequentially("<keep> d");
    await ben.keyboard.press("Enter");
    await cardsOf(ben, "Your").first().tap();
    await button(ben, /^Discard/).tap();
    await expect(ada.locator(".log")).toContainText(`Ben discards ${bens[0]} (1st card).`);
    await ben.reload();
    await expect(cardsOf(ben, "Your").nth(3)).toHaveAccessibleName(/note: <keep> d$/);
    await expect(ada.getByText("<keep>")).toHaveCount(0);
  });

  await ada.emulateMedia({ reducedMotion: "reduce" });
  await play([ada, ben], driver);
  await expect(table(cy)).toHaveAttribute("data-state", "over");
  const revealed = await faces(cardsOf(ben, "Your"));
  expect(revealed).not.toContain("hidden");
  expect(await faces(cardsOf(cy, "Ben's"))).toEqual(revealed);
});

test("a card stays lifted under a pointer at its lower edge", async ({ visitor }) => {
  const page = await visitor("Ada");
  await openRoom(page, { game: "hanabi" });
  const card = cardsOf(page, "Your").first();
  await expect(card).toBeVisible();
  const { x, y, width, height } = (await card.boundingBox()) as DOMRect;
  const edge = { x: x + width / 2, y: y + height - 2 };
  await page.mouse.move(edge.x, edge.y);
  const lifted = (element: Element, at: typeof edge) =>
    element.getBoundingClientRect().bottom < at.y &&
    element.contains(document.elementFromPoint(at.x, at.y));
  await expect.poll(() => card.evaluate(lifted, edge)).toBe(true);
});

test("a hint may touch nothing", async ({ visitor }) => {
  const page = await visitor("Ada", phone);
  // Four cards cannot show all five ranks.
  await openRoom(page, { game: "hanabi", settings: { players: "6", empty_hints: "true" } });
  await button(page, "Empty hint").last().tap();
  await expectAccessible(page);
  await page.getByRole("dialog").getByRole("button").first().tap();
  await expect(page.locator(".log")).toContainText(/Ada hints \w+ to .*: no card\./);
});

test("a first game explains how to play together, and the agent says what its hints mean", async ({
  visitor,
}) => {
  const ada = await visitor("Ada");
  await openRoom(ada, { game: "hanabi", settings: { fuses: "8" } });
  const introduction = ada.getByRole("complementary", { name: "Playing together" });
  await expect(introduction).toContainText("discard your oldest unhinted card");
  await expectAccessible(ada);

  const mark = ada.locator(".hb-own .hb-mark");
  // Playing blind draws new cards, until the agent has one to speak of.
  await expect(async () => {
    if ((await mark.count()) === 0) {
      await ada.locator(".hb-own.hb-to-act .hb-card").first().click({ timeout: 3000 });
      const discard = button(ada, /^Discard/);
      await ((await discard.isEnabled()) ? discard : button(ada, /^Play/)).click();
      await expect(ada.locator(".hb-own .hb-turn")).toBeVisible();
    }
    await expect(mark.first()).toBeVisible({ timeout: 1000 });
  }).toPass();
  await expect(ada.locator(".log")).toContainText(/partner: “(Play|Keep|You can discard|Do not)/);
  await expect(ada.getByRole("button", { name: /^Your .*told: / }).first()).toBeVisible();
  await expectAccessible(ada);
  await ada.reload();
  await expect(mark.first()).toBeVisible();
  await expect(introduction).toHaveCount(0);
});
