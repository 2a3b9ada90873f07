import { button, expect, openRoom, table, test } from "../../tests/harness";

test("Breakthrough: by drag, click and keyboard, and then in review", async ({ visitor }) => {
  const page = await visitor("Ada");
  // White's one piece is too far away to interfere.
  const position = "......../......../......../......../b......./......../......../.......w b";
  await openRoom(page, {
    game: "breakthrough",
    settings: { position },
    seats: [{ agent: "random" }, "me"],
  });
  const square = (name: string) => page.locator(`[data-place="${name}"]`);
  const answered = (step: number) => expect(table(page)).toHaveAttribute("data-step", `${step}`);
  await expect(page.locator(".bt [data-place]").first()).toHaveAccessibleName("h1, White");

  await square("a4").dragTo(square("c3"));
  await expect(square("a4")).toHaveAccessibleName("a4, Black");
  await square("a4").dragTo(square("b3"));
  await answered(2);
  await expect(square("b3")).toHaveAccessibleName("b3, Black");
  await expect(button(page, /^[gh]2, White, last move/)).toBeVisible();

  await square("b3").click();
  await expect(button(page, /move here/)).toHaveCount(3);
  await square("b2").click();
  await answered(4);
  for (const key of ["Enter", "ArrowUp", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  await expect(square("c1")).toHaveAccessibleName("c1, Black, last move");
  await expect(page.getByText("Black broke through.")).toBeVisible();

  await page.getByRole("link", { name: "Replay and review" }).click();
  await button(page, "Review the game").click();
  await expect(page.getByRole("img", { name: "Black's chance of winning: 100%" })).toBeVisible();
});
