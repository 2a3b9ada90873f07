// Setting a room up, seats that change hands, and the rematch.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import driver from "../boards/hanabi/driver";
import {
  agree,
  atStep,
  button,
  expect,
  expectAccessible,
  openRoom,
  openRoomFor,
  phone,
  play,
  table,
  test,
} from "./harness";
import { root } from "./server";

test("a refused option stays in its field, and holds the start back", async ({ visitor }) => {
  const page = await visitor("Ada", phone);
  await openRoom(page, { game: "breakthrough", start: false });
  const position = page.getByLabel("Position");
  await position.fill("no such board");
  await button(page, "Start the game").tap();
  await expect(page.locator(".start")).toContainText("cannot start until “Position”");
  await expect(page.locator(".refusal")).toBeInViewport();
  await expect(position).toHaveValue("no such board");
  await expectAccessible(page);

  await position.fill("......../......../w......./......../......b./......../......../........ w");
  await button(page, "Start the game").tap();
  await expect(page.locator(".bt")).toContainText("White, 1 piece");
});

test("the host uploads a map, and hears what is wrong with a bad one", async ({
  visitor,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 400/);
  const page = await visitor("Ada");
  await openRoom(page, { game: "pandemic", start: false });
  const upload = (buffer: Buffer) =>
    page.locator("[type=file]").setInputFiles({ name: "islands.json", mimeType: "", buffer });
  await upload(Buffer.from("{"));
  await expect(page.locator(".refusal")).toContainText("islands.json");
  const map = readFileSync(join(root, "examples/maps/islands.json"));
  await upload(map);
  await expect(page.getByLabel("Map", { exact: true })).toHaveValue("islands.json");
  await page.getByLabel("Players", { exact: true }).selectOption("3");
  await button(page, "Start the game").click();
  await expect(page.locator("[data-city]")).toHaveCount(
    Object.keys(JSON.parse(String(map))).length,
  );
  await expect(page.locator(".players li")).toHaveCount(3);
});

test("Start asks before an agent gets the seat of a friend who has just come", async ({
  visitor,
}) => {
  const [ada, ben] = [await visitor("Guest 74"), await visitor("")];
  await openRoom(ada, {
    game: "pandemic",
    settings: { players: "3" },
    seats: ["me", "me"],
    start: false,
  });
  await ben.goto(ada.url());
  await expect(ada.locator(".observers")).toContainText("Someone new");
  await button(ada, "Start the game").click();
  await ben.getByLabel("Your name").fill("Ben");
  await ben.keyboard.press("Enter");
  await expect(ada.getByRole("heading", { name: "Start without Ben?" })).toBeVisible();
  await button(ben, "Sit here").click();
  await expect(ada.getByRole("dialog")).toHaveCount(0);
  await button(ada, "Start the game").click();
  await expect(ben.locator(".players b")).toHaveText(["Guest 74", "Guest 74", "Ben"]);
});

test("a seat goes to an agent and back, and the rematch reaches its owner", async ({ visitor }) => {
  const [ada, ben] = [await visitor("Ada"), await visitor("Ben", phone)];
  await openRoomFor(ada, ben, { game: "hanabi", advice: false });
  const bar = (page: typeof ada) => page.locator(".status-bar");
  await expect(button(ada, "What would the agent do?")).toHaveCount(0);
  await expect(button(ada, "Hand to an agent")).toHaveCount(0);
  await play([ada, ben], driver, 3);

  await test.step("the log keeps who really moved", async () => {
    await ben.goto("/");
    await bar(ada).getByRole("button", { name: "Hand to an agent" }).click();
    await agree(ada);
    await atStep(ada, 4);
    await ben.goto(ada.url());
    await expect(bar(ben)).toContainText("An agent is playing for you");
    await expect(button(ben, "Take back")).toBeInViewport();
    await expectAccessible(ben);
    await button(ben, "Take back").tap();
    await expect(ada.locator(".log-text, .log-notice")).toHaveText([
      /^Ada /,
      /^Ben /,
      /^Ada /,
      "partner takes over from Ben.",
      /^partner /,
      "Ben takes over from partner.",
    ]);
  });

  await test.step("the menu names each agent that can step in once", async () => {
    await button(ben, "Leave…").tap();
    await button(ben, /^random/).waitFor();
    const names = await ben.locator(".agent-list b").allTextContents();
    expect(names).toEqual([...new Set(names)]);
    expect(names).not.toContain("oracle");
    await button(ben, /^random/).tap();
  });

  await test.step("giving up asks first", async () => {
    await button(ada, "Leave…").click();
    await button(ada, "Give up the game for everyone").dblclick();
    await expect(ada.getByRole("dialog")).toContainText("a loss for the whole team");
    await expect(table(ada)).toHaveAttribute("data-state", "mine");
    await agree(ada);
    await expect(bar(ben)).toContainText("Ada resigned.");
  });

  await expect(button(ben, "Rematch")).toBeVisible();
  await ben.getByRole("link", { name: "Replay and review" }).tap();
  await button(ben, "To the end").tap();
  await expect(ben.locator(".log-text").nth(3)).toHaveText(/^partner /);
  await button(ada, "Rematch").click();
  await ben.getByRole("link", { name: "Join the rematch" }).tap();
  await expect(ben.locator(".players li").last()).toContainText("Benyou");
});
