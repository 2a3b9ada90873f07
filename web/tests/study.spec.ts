// Both example studies, from consent to the completion code.

import type { Page } from "@playwright/test";
import { button, expect, expectAccessible, phone, play, table } from "./harness";
import { heading, type Rows, test } from "./study_harness";

const lesson = (page: Page, number: number) => page.locator(`[data-lesson="${number}"]`).waitFor();

// The boards have tests of their own, so these lose as quickly as they can.
async function pandemicMove(page: Page): Promise<void> {
  const control = page.locator('[data-move="pass"], [data-move^="discard"]').first();
  const asks = (await control.getAttribute("data-move")) === "pass";
  await control.press("Enter");
  if (asks) await button(page, "Yes, end it").press("Enter");
}

async function hanabiMove(page: Page): Promise<void> {
  await page.locator(".hb-to-act .hb-card").first().press("Enter");
  await page.keyboard.press("p");
}

/** Chooses an option for each question in turn, and goes on. */
async function choose(page: Page, ...options: (string | RegExp)[]): Promise<void> {
  for (const [i, name] of options.entries()) {
    await page.locator("fieldset").nth(i).getByRole("radio", { name, exact: true }).check();
  }
  await button(page, "Continue").click();
}

/** The moves that the page sends, by room. One that is sent again counts once. */
function sentMoves(page: Page): () => string[] {
  const moves = new Map<string, string>();
  page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => {
      const { type, serial, move } = JSON.parse(String(payload));
      const key = `${socket.url()} ${serial}`;
      if (type === "move" && !moves.has(key)) moves.set(key, move);
    }),
  );
  return () => [...moves.values()];
}

const ownMoves = (rows: Rows) =>
  rows.filter((row) => row.by === "participant").map((row) => row.move);
const answersOf = (rows: Rows) =>
  rows.map(({ game, question, answer }) => [game, question, answer]);

test("the Pandemic study, with a restart in mid-game", async ({ visitor, study }) => {
  // The condition is drawn at random, so here every teammate talks.
  const { server, exported } = await study("pandemic", (text) =>
    text
      .replace("explains = true\nsuggests = true\n", "")
      .replace(/^agent = .*$/gm, "$&\nexplains = true\nsuggests = true"),
  );
  const page = await visitor("", { baseURL: server.url });
  const sent = sentMoves(page);
  await page.goto("/?PROLIFIC_PID=5f3a9c");
  await heading(page, "What we keep");
  await expectAccessible(page);
  await button(page, "I agree to take part").click();
  await page.getByLabel("How old are you?").fill("34");
  await choose(page, "Once or twice");

  await button(page, "Next").click();
  await lesson(page, 2);
  await page.locator('[data-move="drive miami"]').press("Enter");
  await expect(page.locator(".coach")).toContainText("That is another move");
  const moves = ["treat blue", "drive atlanta", "take atlanta", "cure blue"];
  for (const [i, move] of moves.entries()) {
    await lesson(page, i + 2);
    await page.locator(`[data-move="${move}"]`).first().press("Enter");
  }
  for (const number of [6, 7]) {
    await lesson(page, number);
    await button(page, "Next").click();
  }
  await choose(page, "By removing every cube", "Its neighbours are infected");
  await expect(page.locator(".missed")).toContainText("Treating cubes only buys time.");
  await choose(page, "By curing all four diseases");

  await button(page, "Start the game").click();
  await button(page, "Ask for a suggestion").click();
  await expect(page.locator(".advice")).toContainText("I suggest ");
  await play([page], pandemicMove, 2);
  await expect(page.locator(".words")).toContainText("I'm ");
  await server.kill();
  await expect(table(page)).toHaveAttribute("data-state", "offline");
  await server.start();
  for (const ratings of [
    ["3", "5"],
    ["6", "2"],
  ]) {
    await play([page], pandemicMove);
    await expect(page.locator("body")).not.toContainText(/planner|simple|silent|talking/);
    await button(page, "Continue").click();
    await choose(page, ...ratings);
    if (ratings[0] === "3") await button(page, "Start the game").click();
  }
  const comment = '=SUM(A1), "é"\n<b>two</b> lines';
  await page.getByLabel("better teammate").fill(comment);
  await choose(page, "No");
  const code = await page.locator(".completion code").innerText();
  await expect(page.getByRole("link", { name: "Go back to finish" })).toHaveAttribute(
    "href",
    "https://app.prolific.com/submissions/complete?cc=C1CURE42",
  );

  expect(exported("participants")).toMatchObject([
    {
      participant: "scripted-0001",
      scripted: "true",
      recruit_id: "5f3a9c",
      status: "completed",
      consent_version: "1.0",
      check_attempts: "2",
      games_finished: "2",
      completion_code: code,
    },
  ]);
  expect(answersOf(exported("answers"))).toEqual([
    ["", "age", "34"],
    ["", "experience", "Once or twice"],
    ["1", "skill", "3"],
    ["1", "understood", "5"],
    ["2", "skill", "6"],
    ["2", "understood", "2"],
    ["", "again", "No"],
    ["", "comments", `'${comment}`],
  ]);
  const rows = exported("moves");
  expect(ownMoves(rows)).toEqual(sent());
  expect(rows.filter(({ suggested }) => suggested)).toHaveLength(1);
});

test("the Hanabi study on a phone, with a closed tab and a restart", async ({ visitor, study }) => {
  const { server, exported } = await study("hanabi");
  let page = await visitor("", { baseURL: server.url, ...phone });
  await page.goto("/study?id=w-17");
  await button(page, "I do not agree").click();
  await heading(page, "Thank you all the same");
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
  expect(exported("participants")).toEqual([]);

  await page.reload();
  await button(page, "I agree to take part").click();
  await page.getByLabel("how many games").fill("0");
  await choose(page);
  await button(page, "Next").click();
  const picks = [
    [8, /^Hint blue/i],
    [5, /^Hint 2/],
    [4, /^Play/],
    [0, /^Discard/],
  ] as const;
  for (const [i, [card, name]] of picks.entries()) {
    await lesson(page, i + 2);
    if (i === 2) {
      await page.close();
      await server.kill();
      await server.start();
      page = await page.context().newPage();
      await page.goto("/study?id=w-17");
    }
    await page.locator(`[data-place="card-${card}"]`).click();
    await page.getByRole("dialog").getByRole("button", { name }).click();
  }
  const sent = sentMoves(page);
  await button(page, "Next").click();
  await choose(page, "Only my teammate's", "3");
  for (const ratings of [
    ["Mostly", /^7/],
    ["Never", "4"],
  ]) {
    await button(page, "Start the game").click();
    await play([page], hanabiMove);
    await button(page, "Continue").click();
    await heading(page, "About game");
    if (ratings[0] === "Never") await expectAccessible(page);
    await choose(page, ...ratings);
  }
  await heading(page, "A few questions");
  await choose(page, "I could not tell");
  await expect(page.getByRole("link", { name: "Go back to finish" })).toHaveAttribute(
    "href",
    "https://recruiting.example.org/complete?code=SPARK-25&id=w-17",
  );

  expect(answersOf(exported("answers"))).toEqual([
    ["", "games_played", "0"],
    ["1", "hints_clear", "4"],
    ["1", "enjoyed", "7"],
    ["2", "hints_clear", "1"],
    ["2", "enjoyed", "4"],
    ["", "felt_different", "I could not tell"],
    ["", "comments", ""],
  ]);
  expect(ownMoves(exported("moves"))).toEqual(sent());
  expect(
    exported("games")
      .map(({ condition }) => condition)
      .sort(),
  ).toEqual(["adaptive", "fixed"]);

  const researcher = await visitor("", { baseURL: server.url });
  await researcher.goto(/http\S+researcher#\w+/.exec(server.output)?.[0] ?? "");
  await expect(researcher.getByRole("row", { name: /w-17/ })).toContainText("scripted-0001");
  await expectAccessible(researcher);

  await button(page, "Withdraw").click();
  await button(page, "Withdraw and delete my data").click();
  await heading(page, "You have withdrawn");
  expect(exported("answers")).toEqual([]);
});
