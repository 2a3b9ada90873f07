// Every kind of move, made through the board by one person who holds both seats. Each table has had
// its only epidemic, so that no draw can disturb it.

import { button, expect, expectAccessible, openRoom, test } from "../../../tests/harness";
import { card, choose, city, moves, press, sheet, tableOf } from "./scene";

test("Pandemic: every way to travel", async ({ visitor }) => {
  const page = await visitor("Ada");
  await openRoom(
    page,
    tableOf(`Dispatcher in Atlanta: Paris, Tokyo, Lima, Essen
    Operations Expert in Miami: Cairo, Delhi, Osaka, Seoul, Milan
    stations: Atlanta, Sydney, Lagos, Moscow, Beijing, Santiago
    on top: Chennai, Mumbai`),
  );

  await choose(page, "Move the Operations Expert", "Cancel", "Move the Operations Expert");
  await expect(moves(page)).toContainText("Choose where the Operations Expert goes");
  await city(page, "Bogotá").click();
  await expect(city(page, "Bogotá")).toHaveAccessibleName(/the Operations Expert/);
  await card(page, "Paris").click();
  await choose(page, "Direct flight to Paris");
  await expect(city(page, "Paris")).toHaveAccessibleName(/the Dispatcher/);
  await choose(page, "Travel…", "Join the pawn in Bogotá");
  await expect(city(page, "Bogotá")).toHaveAccessibleName(/Dispatcher and the Operations/);
  await press(page, button(page, "Undo"));
  await choose(page, "Travel…", "Drive to Essen");
  await city(page, "Manila").click();
  await expectAccessible(page);
  await choose(page, "Charter flight to Manila");
  await expect(city(page, "Manila")).toHaveAccessibleName(/the Dispatcher/);

  await choose(page, "Build a station", "Close the station in Moscow");
  await expect(city(page, "Bogotá")).toHaveAccessibleName(/a station/);
  await expect(city(page, "Moscow")).not.toHaveAccessibleName(/a station/);
  await city(page, "Kolkata").click();
  await choose(page, /Station flight here.*Seoul/);
  await expect(city(page, "Kolkata")).toHaveAccessibleName(/the Operations Expert/);
  await expect(card(page, "Seoul")).toHaveCount(0);
  await press(page, button(page, "Undo"));
  await choose(page, "Cancel");
  await expect(moves(page)).toContainText("3 actions");
  await city(page, "Kinshasa").click();
  await choose(page, "Go by way of Lagos");
  await expect(city(page, "Kinshasa")).toHaveAccessibleName(/the Operations Expert/);
  await expect(page.getByText("shuttles to Lagos")).toBeVisible();
});

test("Pandemic: treating, sharing, discarding and curing", async ({ visitor }) => {
  const page = await visitor("Ada");
  await openRoom(
    page,
    tableOf(`Researcher in Atlanta: Paris, Essen, Milan, London, Madrid, Lima
    Medic in Atlanta: Atlanta, Cairo, Delhi, Osaka, Seoul, Tokyo, Miami
    2 cubes: Atlanta`),
  );

  await choose(page, "Treat blue");
  await expect(city(page, "Atlanta")).toHaveAccessibleName(/1 blue cube,/);
  await choose(page, "Share a card", "Give Lima to the Medic", "Discard Osaka");
  await expect(card(page, "Osaka")).toHaveCount(0);
  await choose(page, "Share a card", "Take Atlanta from the Medic", "Cure blue", "Keep Essen");
  await expect(page.getByRole("img", { name: "blue: eradicated" })).toBeVisible();
  await expect(card(page, "Essen")).toBeVisible();
  await expect(card(page, "Paris")).toHaveCount(0);
});

test("Pandemic: every event, in and out of turn", async ({ visitor }) => {
  const page = await visitor("Ada");
  await openRoom(
    page,
    tableOf(
      `Contingency Planner in Atlanta: Paris, Lima, Airlift, Forecast
    Medic in Miami: Cairo, Tokyo, Government Grant, One Quiet Night
    player discards: Resilient Population
    infection discards: Lagos, Essen
    on top: Delhi, Osaka, Seoul, Milan, Sydney, Moscow`,
      "all",
    ),
  );

  // One Undo takes back the action, although the Medic's window has gone by since.
  const drive = async () => {
    await choose(page, "Travel…", "Drive to Chicago");
    await expect(button(page, "End turn")).toBeVisible();
    await expect(moves(page)).toContainText("3 actions");
  };
  await drive();
  await press(page, button(page, "Undo"));
  await expect(moves(page)).toContainText("4 actions");

  // An interruption goes back to that window, and calling the event off goes no further.
  await drive();
  await card(page, "Government Grant").click();
  await choose(page, "Interrupt to play it");
  await press(page, sheet(page).getByRole("button", { name: "Play Government Grant" }));
  await choose(page, "Cancel", "Play Government Grant");
  await expect(moves(page)).toContainText("Choose a city for the station");
  await city(page, "Tehran").click();
  await expect(city(page, "Tehran")).toHaveAccessibleName(/a station/);
  await expect(moves(page)).toContainText("3 actions");

  await choose(page, "Take back an event", "Take back Resilient Population");
  await choose(page, "Play Resilient Population", "List the cities", "Remove Lagos");
  await choose(page, "Play Airlift", "Airlift the Medic");
  await expect(moves(page)).toContainText("Choose where the Medic flies");
  await city(page, "Riyadh").click();
  await expect(city(page, "Riyadh")).toHaveAccessibleName(/the Medic/);

  await choose(page, "Play Forecast");
  await choose(page, ...["Seoul", "Milan", "Delhi", "Moscow", "Osaka"].map((c) => `Put ${c} next`));
  await button(page, "Infection chances").click();
  await expect(city(page, "Milan")).toHaveAccessibleName(/100% chance/);
  await expect(city(page, "Delhi")).toHaveAccessibleName(/ 0% chance/);
  await page.getByRole("button", { name: "Infection rate" }).click();
  await expect(sheet(page)).toContainText(/Out of the game\s*Lagos/);
  await page.keyboard.press("Escape");

  await choose(page, "End turn", "Turn one card");
  await expect(city(page, "Seoul")).toHaveAccessibleName(/1 red cube/);
  await expect(city(page, "Milan")).not.toHaveAccessibleName(/cube/);
  await choose(page, "Continue");
  await expect(city(page, "Milan")).toHaveAccessibleName(/1 blue cube/);
  await choose(page, "Play One Quiet Night", "End turn");
  await expect(button(page, "Quiet night")).toBeVisible();
});
