// What a study owes its participants: their own place, their own consent, and all that they type.

import type { Page } from "@playwright/test";
import { button, expect, expectAccessible } from "./harness";
import { heading, test } from "./study_harness";

const agree = async (page: Page, link: string) => {
  await page.goto(link);
  await button(page, "I agree to take part").click();
  await heading(page, "A few questions");
};

const withQuestion = (text: string) =>
  `${text}\n[[before.question]]\nid = "why"\ntype = "text"\ntext = "Why?"\n`;

test("a consent text is shown as written, and later as agreed to", async ({ visitor, study }) => {
  const { server, change } = await study("pandemic");
  const clause = `Art. 6(1)(c), (r) and (tm) -- "so"... +-1 at https://example.org/a%2Db`;
  await change("consent.md", () => `${clause}\n\n3. Third\n5. Fifth`);
  const page = await visitor("", { baseURL: server.url });
  await page.goto("/study?id=1");
  await expect(page.locator(".markdown p")).toHaveText(clause);
  await expect(page.getByText("Fifth")).toHaveAttribute("value", "5");
  await agree(page, "/study?id=1");

  await change("consent.md", () => "A newer text.");
  await page.reload();
  await button(page, "Withdraw").click();
  await page.getByText("What you agreed to").click();
  await expect(page.getByRole("dialog").locator(".markdown p")).toHaveText(clause);
});

test("no link leads into another's place unasked", async ({ visitor, study }) => {
  const { server, exported } = await study("pandemic");
  const page = await visitor("", { baseURL: server.url });
  const age = page.getByLabel("How old are you?");
  const links = ["?id=7", "?id=8", "?prolific_pid=a+b@example.org", "?person=9"];
  for (const [i, query] of links.entries()) {
    await agree(page, `/study${query}`);
    await expect(age).toHaveValue("");
    await age.fill(`${20 + i}`);
  }
  await page.reload();
  await expect(age).toHaveValue("23");

  // Only the one who came without an id is offered.
  await page.goto("/study?person=10");
  await heading(page, "Have you been here before?");
  await expect(button(page, /^Yes/)).toHaveText(/scripted-0004/);
  await expectAccessible(page);
  await button(page, "No, I am new here").click();
  await button(page, "I agree to take part").click();
  await expect(age).toHaveValue("");
  await page.goto("/study");
  await button(page, /^Yes.*0004/).click();
  await expect(age).toHaveValue("23");

  await page.goto("/study?PROLIFIC_PID=A%2BB@example.org");
  await expect(age).toHaveValue("22");
  await button(page, "Withdraw").click();
  await button(page, "Withdraw and delete my data").click();
  await heading(page, "You have withdrawn");
  expect(await page.evaluate(() => JSON.stringify(localStorage))).not.toMatch(/example|age=22/);
  expect(exported("participants").map((row) => row.recruit_id)).toEqual(["7", "8", "", ""]);
});

test("answers outlast a reload, and a second tab's are not dropped in silence", async ({
  visitor,
  study,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 409/);
  const { server, exported } = await study("pandemic", withQuestion);
  const first = await visitor("", { baseURL: server.url });
  const typed = "One & two =\nthree + é";
  await agree(first, "/study?id=1");
  await first.getByLabel("How old are you?").pressSequentially("34.5");
  await first.getByLabel("Never").check();
  await first.getByLabel("Why?").fill(typed);
  await first.reload();
  await expect(first.getByLabel("Never")).toBeChecked();
  await expect(first.getByLabel("Why?")).toHaveValue(typed);

  const second = await first.context().newPage();
  await second.goto("/study?id=1");
  await second.getByLabel("Why?").fill("Something else");
  await button(first, "Continue").click();
  await heading(first, "Tutorial");
  await button(second, "Continue").click();
  await expect(second.locator(".problem")).toContainText("These answers were not saved");
  await expect(second.getByLabel("Why?")).toHaveValue("Something else");
  await button(second, "Go on with the first answers").click();
  await heading(second, "Tutorial");
  expect(exported("answers").map(({ answer }) => answer)).toEqual(["34.5", "Never", typed]);
  expect(await first.evaluate(() => Object.keys(localStorage).join())).not.toContain("draft");
});

test("someone whose place has gone is told as soon as they stir", async ({ visitor, study }) => {
  const { server } = await study("hanabi");
  const page = await visitor("", { baseURL: server.url });
  // The server takes at least a minute to count anyone as dropped out.
  await page.route("**/presence", async (route) => {
    const progress = await (await route.fetch()).json();
    await route.fulfill({ json: { ...progress, page: { kind: "no_place" } } });
  });
  await agree(page, "/study?id=1");
  await page.getByLabel("how many games").click();
  await heading(page, "This study has filled up");
  await expect(button(page, "Withdraw")).toBeVisible();
});

test("the researcher's page opens in the same tab, and shows every column", async ({
  visitor,
  study,
  expectedErrors,
}) => {
  expectedErrors.push(/status of 403/);
  const { server } = await study("hanabi", (text) =>
    text.replace(/^name = "(\w+)"/gm, 'name = "the teammate with $1 conventions"'),
  );
  const page = await visitor("", { baseURL: server.url });
  await agree(page, `/study?id=${"5f3a9c".repeat(20)}`);
  await page.goto("/study/researcher");
  await heading(page, "This page cannot be shown");
  await page.goto(/http\S+researcher#\w+/.exec(server.output)?.[0] ?? "");
  await heading(page, "Balance");
  for (const width of [1280, 1024]) {
    await page.setViewportSize({ width, height: 800 });
    const hidden = await page
      .locator(".listing > section")
      .evaluateAll((all) => all.map((each) => each.scrollWidth - each.clientWidth));
    expect(hidden).toEqual([0, 0, 0, 0]);
  }
});
