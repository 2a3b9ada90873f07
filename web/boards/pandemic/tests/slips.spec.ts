// Quick fingers and small screens.

import { agree, atStep, button, expect, openRoom, phone, test } from "../../../tests/harness";
import { card, choose, city, moves, sheet, tableOf } from "./scene";

const discards = "player discards: Lima, Essen, Milan, Osaka, Seoul, Delhi, Tokyo";

test("Pandemic: a double click on Skip does not end the next turn", async ({ visitor }) => {
  const page = await visitor("Ada", { reducedMotion: "no-preference" });
  await openRoom(page, tableOf(`Scientist in Atlanta: Paris; Medic in Miami: Cairo; ${discards}`));
  await button(page, "End turn").dblclick();
  await expect(page.getByRole("dialog")).toContainText("The Scientist has 4 actions left");
  await button(page, "Keep playing").click();
  await atStep(page, 0);
  await button(page, "End turn").click();
  await agree(page);
  // A beat that is called back stays, so its button cannot go before it is pressed.
  await page.locator(".pd-recap button").first().click();
  await button(page, "Back to now").dblclick();
  await expect(moves(page)).toContainText("Medic 4 actions");
  await expect(page.getByRole("dialog")).toHaveCount(0);
  await atStep(page, 1);
});

test("Pandemic: a phone shows the whole map, a cure and an event legibly", async ({ visitor }) => {
  const page = await visitor("Ada", { ...phone, viewport: { width: 360, height: 560 } });
  const position = `Scientist in Atlanta: Airlift; Medic in Miami: Cairo; cured: blue
    2 cubes: Paris; player discards: Essen, Milan, London, Madrid, Chicago, Lima, Tokyo`;
  await openRoom(page, tableOf(position, "airlift"));
  await expect(page.locator(".pd-cured")).toHaveText(/^22cubesCured$/);

  await card(page, "Airlift").tap();
  const [bar, opened] = [
    await page.locator(".status-bar").boundingBox(),
    await sheet(page).boundingBox(),
  ];
  expect(opened?.y).toBeGreaterThanOrEqual((bar?.y ?? 0) + (bar?.height ?? 0));
  await choose(page, "Close");

  await button(page, "Whole map").tap();
  const names = page.locator(".pd-name:visible");
  await expect(names).toHaveText(["Atlanta", "Miami", "Paris"]);
  await expect.poll(async () => (await names.last().boundingBox())?.height).toBeGreaterThan(10);
  await city(page, "Chicago").tap();
  await expect(names).toHaveCount(48);
  await atStep(page, 0);
});
