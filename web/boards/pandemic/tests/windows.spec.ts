// Windows for events between two people, each with a browser and one seat.

import { button, expect, openRoom, phone, table, test } from "../../../tests/harness";
import { card, choose, city, moves, press, sheet, tableOf } from "./scene";

test("Pandemic: two people play events in each other's turns", async ({ visitor }) => {
  const [ada, ben] = [await visitor("Ada"), await visitor("Ben", phone)];
  const position = `Scientist in Atlanta: Paris, Lima, Airlift
    Medic in Miami: Cairo, Government Grant, One Quiet Night
    player discards: Resilient Population, Forecast, Essen
    on top: Delhi, Osaka, Seoul, Milan`;
  await openRoom(ada, { ...tableOf(position, "all"), seats: ["me"], start: false });
  await ben.goto(ada.url());
  await button(ben, "Sit here").click();
  await expect(ada.locator(".seats")).toContainText("Ben");
  await button(ada, "Start the game").click();
  const adaActs = async (actions: number) => {
    await expect(moves(ada)).toContainText(`Scientist ${actions} actions`);
    await expect(button(ada, "End turn")).toBeVisible();
  };

  await test.step("Ben's board lets idle windows go by, also after Ada's undo", async () => {
    await adaActs(4);
    await choose(ada, "Travel…", "Drive to Chicago");
    await adaActs(3);
    await expect(ben).not.toHaveTitle(/Your turn/);
    await press(ada, button(ada, "Undo"));
    await adaActs(4);
    await expect(city(ben, "Atlanta")).toHaveAccessibleName(/the Scientist/);
  });

  await test.step("Ben interrupts, and Ada's action stands", async () => {
    await choose(ada, "Travel…", "Drive to Washington");
    await adaActs(3);
    await card(ben, "Government Grant").click();
    await choose(ben, "Interrupt to play it");
    await expect(moves(ada)).toContainText("Medic may play an event");
    await expect(button(ada, "End turn")).toHaveCount(0);
    await press(ben, sheet(ben).getByRole("button", { name: "Play Government Grant" }));
    await city(ben, "Miami").press("Enter");
    await expect(city(ada, "Miami")).toHaveAccessibleName(/a station/);
    await expect(city(ada, "Washington")).toHaveAccessibleName(/the Scientist/);
    await adaActs(3);
  });

  await test.step("the infections wait for Ben, through a reload", async () => {
    await choose(ada, "End turn");
    await expect(ben).toHaveTitle(/Your turn/);
    await expect(moves(ben)).toContainText("before the infections");
    await expect(ada.locator(".status-bar")).toContainText("Waiting for Ben");
    await ben.reload();
    await choose(ben, "Play One Quiet Night");
    await expect(moves(ben)).toContainText("Medic 4 actions");
    await expect(button(ben, "End turn")).toBeVisible();
    await expect(city(ada, "Delhi")).not.toHaveAccessibleName(/cube/);
  });

  await test.step("Ada's passes give her nothing to undo, and she hears of Ben's undo", async () => {
    await choose(ben, "Travel…", "Drive to Atlanta");
    await expect(button(ben, "End turn")).toBeVisible();
    await expect(button(ada, "Undo")).toBeDisabled();
    await press(ben, button(ben, "Undo"));
    await expect(ada.locator(".toasts")).toContainText("Ben took a move back");
    await expect(moves(ben)).toContainText("Medic 4 actions");
  });

  await test.step("the windows of someone who has gone go by", async () => {
    await ada.goto("/");
    await choose(ben, "Travel…", "Drive to Atlanta");
    await expect(ben.locator(".status-bar")).toContainText("Ada is away");
    await expect(table(ben)).toHaveAttribute("data-state", "mine");
    await expect(moves(ben)).toContainText("Medic 3 actions");
  });
});
