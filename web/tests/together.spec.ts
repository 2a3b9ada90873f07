// Two people and an observer in one room, from its creation to the rematch.

import driver from "../boards/hanabi/driver";
import {
  button,
  expect,
  expectAccessible,
  expectAccessibleEverywhere,
  phone,
  play,
  table,
  test,
} from "./harness";

test("Hanabi with two browsers and an observer, through a reload and a restart", async ({
  visitor,
  server,
  expectedErrors,
}) => {
  const [ada, ben, cy] = [await visitor(""), await visitor("", phone), await visitor("<i>Cy</i>")];
  const everyone = [ada, ben, cy];

  await test.step("the room fills", async () => {
    await ada.goto("/");
    await ada.getByLabel("Your name").fill("Ada");
    await ada.locator("[data-game=hanabi]").getByRole("button", { name: "Create a room" }).click();
    await ada.getByLabel("Players", { exact: true }).selectOption("3");
    await expect(ada.locator(".seat")).toHaveCount(3);
    await ada.getByLabel("Players", { exact: true }).selectOption("2");

    await ben.goto(await ada.getByLabel("Link to this room").inputValue());
    await ben.getByLabel("Your name").fill("Ben");
    await ben.keyboard.press("Enter");
    await expect(ben.getByLabel("Players", { exact: true })).toBeDisabled();
    await button(ben, "Sit here").click();

    await cy.goto("/");
    // Earlier tests leave rooms with the same names.
    const listed = cy.locator(`a[href="${new URL(ada.url()).pathname}"]`);
    await expect(listed).toContainText("Ada and Ben");
    await expectAccessibleEverywhere(cy);
    await listed.click();
    await expect(ada.getByText("Watching: <i>Cy</i>")).toBeVisible();
    await expectAccessibleEverywhere(ada);
    await button(ada, "Start the game").click();
  });

  await test.step("turns, chat and pointing", async () => {
    await expect(ada).toHaveTitle(/Your turn/);
    await expect(ben.locator(".status-bar")).toContainText("Waiting for Ada");
    await expect(cy.locator(".status-bar")).toContainText("You are watching");
    await play([ada, ben], driver, 1);
    await expect(ben).toHaveTitle(/Your turn/);
    await expect(ada).not.toHaveTitle(/Your turn/);

    await cy.getByLabel("Message").fill("<b>good luck</b>");
    await cy.keyboard.press("Enter");
    await expect(ben.locator(".chat")).toContainText("<i>Cy</i> <b>good luck</b>");

    const ring = ada.locator(".ring", { hasText: "Ben points at" }).waitFor();
    await button(ben, "Point").click();
    await ben.locator("[data-place]:visible").first().click();
    await ring;
    await expect(table(ben)).toHaveAttribute("data-step", "1");
    await expectAccessible(cy);
  });

  await test.step("a reload", async () => {
    const before = await ben.locator(".table").innerText();
    await ben.reload();
    await expect(table(ben)).toHaveAttribute("data-state", "mine");
    await expect(ben.locator(".chat")).toContainText("good luck");
    expect(before).toContain(await ben.locator(".log").innerText());
  });

  await test.step("a move made while the server is dead arrives once it is back", async () => {
    expectedErrors.push(/WebSocket connection to .* failed/);
    await server.kill();
    for (const page of everyone) await expect(table(page)).toHaveAttribute("data-state", "offline");
    await driver(ben);
    await server.start();
    for (const page of everyone) await expect(table(page)).toHaveAttribute("data-step", "2");
  });

  await test.step("the end, and a rematch", async () => {
    await play([ada, ben], driver);
    const result = await ada.locator(".status-bar > p").textContent();
    for (const page of everyone) {
      await expect(table(page)).toHaveAttribute("data-state", "over");
      await expect(page.locator(".status-bar > p")).toHaveText(result ?? "");
    }
    const first = ada.url();
    await button(ada, "Rematch").click();
    await expect(ada).not.toHaveURL(first);
    await ben.getByRole("link", { name: "Join the rematch" }).click();
    await expect(ben).toHaveURL(ada.url());
  });
});
