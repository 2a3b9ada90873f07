import { button, expect, openRoom, phone, test } from "../../../tests/harness";
import { layOut, type Point } from "../map/layout";
import type { MapFacts } from "../view";
import { city, moves, tableOf } from "./scene";

const brink = tableOf(`Scientist in Atlanta: Paris, Tokyo, Lima, Essen
  Researcher in Miami: Cairo, Delhi, Osaka, Seoul, Milan
  3 cubes: Lagos, Kinshasa
  on top: Lagos
  on top: Sydney`);

test("Pandemic: a chain of outbreaks unfolds in steps", async ({ visitor }) => {
  const page = await visitor("Ada", { reducedMotion: "no-preference" });
  await openRoom(page, brink);
  // Noted inside the page, since a busy machine could look too late for a beat.
  const told = await moves(page).evaluateHandle((prompt) => {
    const gist = (element?: Element | null) => element?.textContent?.split(".")[0] ?? "";
    const lines = new Map<string, string>();
    const note = () => {
      const logged = [...document.querySelectorAll(".log-text span")].at(-1);
      lines.set(gist(prompt.querySelector("b")), gist(logged));
    };
    new MutationObserver(note).observe(document.body, {
      subtree: true,
      childList: true,
      characterData: true,
    });
    return lines;
  });
  await button(page, "End turn").click();
  await button(page, "Yes, end it").click();
  await expect(moves(page)).toContainText("Researcher 4 actions");
  const beats = (await told.evaluate((lines) => [...lines])).slice(-5, -1);
  for (const [shown, lastInLog] of beats) expect(lastInLog).toBe(shown);
  expect(beats.map(([shown]) => shown)).toEqual([
    "Lagos is infected",
    "Outbreak of yellow in Lagos",
    "Outbreak of yellow in Kinshasa",
    "Sydney is infected",
  ]);

  await button(page, "Outbreak Lagos").click();
  await expect(page.getByText("Outbreaks 1 of 8")).toBeVisible();
  await expect(city(page, "Khartoum")).toHaveAccessibleName("Khartoum, yellow: 1 yellow cube");
  await expect(city(page, "Johannesburg")).toHaveAccessibleName("Johannesburg, yellow");
  await button(page, "Back to now").click();
  await expect(page.getByText("Outbreaks 2 of 8")).toBeVisible();
  await expect(city(page, "Khartoum")).toHaveAccessibleName(/2 yellow cubes/);
});

test("Pandemic: a phone's map pans, pinches and follows the keyboard", async ({ visitor }) => {
  const page = await visitor("Ada", phone);
  await openRoom(page, brink);
  const middleOf = async (name: string) => {
    const { x = 0, y = 0, width = 0, height = 0 } = (await city(page, name).boundingBox()) ?? {};
    return { x: x + width / 2, y: y + height / 2 };
  };
  const screen = await page.context().newCDPSession(page);
  const swipe = async (...touches: Point[][]) => {
    for (const [i, touchPoints] of touches.entries()) {
      await screen.send("Input.dispatchTouchEvent", {
        type: i ? "touchMove" : "touchStart",
        touchPoints,
      });
    }
    await screen.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  await expect(city(page, "Atlanta")).toBeInViewport();
  await expect(city(page, "Paris")).not.toBeInViewport();

  // The drag starts on a city that a tap would drive to.
  const { x, y } = await middleOf("Washington");
  await swipe([{ x, y }], [{ x: x - 40, y }], [{ x: x - 200, y }]);
  await expect(city(page, "Paris")).toBeInViewport();
  const fingers = (gap: number) => [
    { x: 180 - gap, y },
    { x: 180 + gap, y },
  ];
  await swipe(fingers(140), fingers(100), fingers(20));
  await expect(city(page, "Tokyo")).toBeInViewport();
  await expect(city(page, "San Francisco")).toBeInViewport();
  await expect(moves(page)).toContainText("4 actions");

  await city(page, "Atlanta").press("ArrowRight");
  await expect(city(page, "Washington")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(city(page, "Washington")).toHaveAccessibleName(/the Scientist/);
});

/** 64 cities in six colours, as a ring with short cuts. */
function ringMap(placeOf: (city: number) => MapFacts["places"][number]): MapFacts {
  const numbers = Array.from({ length: 64 }, (_, city) => city);
  const cities = numbers.map((city) => `town_${city}`);
  return {
    cities,
    labels: cities,
    colors: numbers.map((city) => `colour_${Math.floor(city / 11)}`),
    links: numbers.map((city) => [1, 3, 61, 63].map((step) => (city + step) % 64)),
    places: numbers.map(placeOf),
  };
}

test("Pandemic: any map is laid out with room for every city", () => {
  const overDateLine = (city: number): [number, number] => [
    city % 8,
    ((350 + 3 * (city >> 3)) % 360) - 180,
  ];
  const maps = [
    ringMap(() => null),
    ringMap(() => [50, 8]),
    ringMap((city) => (city % 5 ? overDateLine(city) : null)),
    ringMap(overDateLine),
  ];
  for (const { points, width, height } of maps.map(layOut)) {
    const gaps = points.flatMap((a, i) =>
      points.slice(0, i).map((b) => Math.hypot(a.x - b.x, a.y - b.y)),
    );
    expect(Math.min(...gaps)).toBeGreaterThan(60);
    expect(points.every(({ x, y }) => x > 0 && x < width && y > 0 && y < height)).toBe(true);
  }
  // The first city is the furthest south-west, and the last the furthest north-east.
  const { points } = layOut(ringMap(overDateLine));
  expect(points.at(0)?.x).toBeLessThan(points.at(-1)?.x ?? 0);
  expect(points.at(0)?.y).toBeGreaterThan(points.at(-1)?.y ?? Infinity);
});
