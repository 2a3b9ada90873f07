// Looking back at games, on the site and in a report.

import { execFileSync } from "node:child_process";
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import type { Review } from "../src/coach/protocol";
import { routes } from "../src/protocol";
import {
  button,
  expect,
  expectAccessible,
  expectAccessibleEverywhere,
  table,
  test,
} from "./harness";
import { program } from "./server";

function kibitz(...args: string[]) {
  mkdirSync(test.info().outputDir, { recursive: true });
  execFileSync(program(), args, { cwd: test.info().outputDir, stdio: "pipe" });
}

const movesIn = (record: string) => readFileSync(record, "utf8").match(/"move":"\w+"/g);

test("an upload is reviewed, downloaded and played on", async ({ visitor, expectedErrors }) => {
  const record = test.info().outputPath("game.jsonl");
  // White is ahead in the race, but its second idle move throws the game away.
  const position = "......../......../w......./......../......b./......../..w...../........ w";
  const lines = [
    {
      format: "kibitz-record",
      version: 1,
      game: "breakthrough",
      settings: { position },
      players: ["Wen", "Bo"],
    },
    ...["c2c3", "g4g3", "c3c4", "g3g2", "a6a7", "g2g1"].map((move, i) => ({ seat: i % 2, move })),
  ];
  writeFileSync(record, lines.map((line) => JSON.stringify(line)).join("\n"));
  const page = await visitor("Ada");
  await page.goto("/");

  expectedErrors.push(/status of 400/);
  const buffer = Buffer.from(readFileSync(record, "utf8").replace(/"move":"\w+"/, '"move":"a1a8"'));
  await page.locator("[type=file]").setInputFiles({ name: "bad.jsonl", mimeType: "", buffer });
  await expect(page.locator(".problem")).toContainText(/bad\.jsonl: .*line 2/);

  await page.locator("[type=file]").setInputFiles(record);
  await button(page, "Review the game").click();
  await expect(page.locator(".review")).toHaveAttribute("aria-busy", "false");
  await expect(page.getByRole("img", { name: /Winning chance for Wen.* to 0%/ })).toBeVisible();
  await expect(page.locator(".costliest button").first()).toContainText("Wen: c3 to c4");
  await page.locator(".costliest button").first().click();
  await expect(table(page)).toHaveAttribute("data-step", "2");
  await expect(page.locator(".decision")).toContainText(/Played.*c4.*Better.*a7/);
  await expectAccessibleEverywhere(page);

  await button(page, "Download").click();
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Kibitz record" }).click();
  expect(movesIn(await (await download).path())).toEqual(movesIn(record));
  await page.keyboard.press("Escape");

  await button(page, "Play on from here").click();
  await button(page, "Start the game").click();
  await expect(table(page)).toHaveAttribute("data-state", "mine");
  await expect(table(page)).toHaveAttribute("data-step", "2");
  await expect(page.locator(".log")).toContainText("Ada takes over from Wen.");

  await button(page, "Leave…").click();
  await button(page, "Resign").click();
  await button(page, "Yes, resign").click();
  await button(page, "Again from move 2").click();
  await expect(page.locator(".status-bar")).toContainText("From move 2 of a replay.");
});

test("keys and the address step through a replay, and keep the seat", async ({ visitor }) => {
  kibitz("play", "hanabi", "--agent", "conventions", "--seed", "1", "--record", "game.jsonl");
  const page = await visitor("Ada");
  await page.goto("/");
  await page.locator("[type=file]").setInputFiles(test.info().outputPath("game.jsonl"));
  const seenBy = page.getByLabel("Seen by");
  await seenBy.focus();
  await seenBy.selectOption("0");
  for (const key of ["ArrowRight", "ArrowDown", "ArrowRight"]) await page.keyboard.press(key);
  await seenBy.press("ArrowRight");
  await expect(table(page)).toHaveAttribute("data-step", "3");
  await expect(seenBy).toHaveValue("0");

  await expect(page).toHaveURL(/#3$/);
  await page.evaluate(() => location.assign("#9"));
  await expect(table(page)).toHaveAttribute("data-step", "9");
  await page.goBack();
  await expect(table(page)).toHaveAttribute("data-step", "3");
});

test("every turn of a simultaneous game is judged", async ({ visitor }) => {
  const sides = ["--agent", "rush", "--agent", "economy"];
  kibitz("play", "towers", ...sides, "--seed", "1", "--record", "game.jsonl");
  const page = await visitor("Ada");
  await page.goto("/");
  await page.locator("[type=file]").setInputFiles(test.info().outputPath("game.jsonl"));
  await button(page, "Review the game").click();
  await expect(page.locator(".review")).toHaveAttribute("aria-busy", "false");
  const url = routes.review(/replay\/(\w+)/.exec(page.url())?.[1] ?? "");
  const { turns }: Review = await (await page.request.get(url)).json();
  const { log } = await (await page.request.get(url.replace(/\/review$/, ""))).json();
  expect(turns.map(({ step }) => step)).toEqual([...log.keys()]);
  const start = Math.round(100 * (turns[0]?.value ?? 0));
  await expect(page.locator(".chart")).toHaveAccessibleName(new RegExp(`from ${start}% `));
});

const CHATTY_BOT = `
import json, sys
for line in sys.stdin:
    message = json.loads(line)
    answer = {"protocol": 1} if message["type"] == "begin" else {}
    if message["type"] == "act":
        answer = {"move": message["legal"][0]}
        print("</script>I choose", answer["move"], file=sys.stderr, flush=True)
    print(json.dumps(answer), flush=True)
`;

test("a report replays a game from disk, with the bot's log beside each turn", async ({
  visitor,
}) => {
  writeFileSync(test.info().outputPath("bot.py"), CHATTY_BOT);
  kibitz("study", "pandemic", "--agent", "exec:python3 bot.py", "--games", "2", "--out", "out");
  kibitz("report", "out", "--game", "1");
  const page = await visitor("");
  await page.goto(pathToFileURL(test.info().outputPath("out/report.html")).href);
  await page.getByRole("link", { name: /bot\.py, game 1/ }).click();

  const { log } = JSON.parse((await page.locator("script[data-game]").textContent()) ?? "");
  for (const [step, { moves }] of log.slice(0, 6).entries()) {
    await expect(table(page)).toHaveAttribute("data-step", String(step));
    await expect(page.locator(".bot-log pre")).toHaveText(
      `</script>I choose ${Object.values(moves)}`,
    );
    await page.keyboard.press("ArrowRight");
  }
  await expect(page.locator(".board svg").first()).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("link", { name: "Report" }).click();
  await expect(page.getByRole("heading", { name: "Games to replay" })).toBeInViewport();
  await expectAccessible(page);
});
