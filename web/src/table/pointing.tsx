// Pointing at whatever a board has marked with data-place.

import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Pointer } from "../board";

function placesIn(root: ParentNode | null): Map<string, Element> {
  const places = new Map<string, Element>();
  for (const element of root?.querySelectorAll("[data-place]") ?? []) {
    const place = element.getAttribute("data-place") ?? "";
    if (!places.has(place) && element.getClientRects().length > 0) places.set(place, element);
  }
  return places;
}

function nameOf(place: string, element: Element | undefined): string {
  return element?.getAttribute("data-place-name") ?? element?.getAttribute("aria-label") ?? place;
}

/** Catches Alt-clicks, and any click while `active`, before the board can take them for a move. */
export function usePointing(
  stage: RefObject<HTMLElement>,
  active: boolean,
  onPoint: (place: string) => void,
): void {
  useLayoutEffect(() => {
    const listening = new AbortController();
    const intercept = (event: MouseEvent | KeyboardEvent) => {
      if ("key" in event && event.key !== "Enter" && event.key !== " ") return;
      const target = (event.target as Element).closest("[data-place]");
      if (!target || !(active || event.altKey)) return;
      event.stopPropagation();
      // A disabled button gets no click, but it does get this.
      if (event.type === "pointerup" && target.matches(":disabled")) choose(target);
      if (event.type !== "click" && event.type !== "keydown") return;
      event.preventDefault();
      choose(target);
    };
    const choose = (target: Element) => onPoint(target.getAttribute("data-place") ?? "");
    for (const type of ["pointerdown", "pointerup", "click", "keydown"] as const) {
      stage.current?.addEventListener(type, intercept, { capture: true, signal: listening.signal });
    }
    return () => listening.abort();
  }, [stage, active, onPoint]);
}

/** Every place by name, for the keyboard and for places too small to tap. */
export function PlaceMenu({ onPoint }: { onPoint(place: string): void }) {
  const places = [...placesIn(document.querySelector(".board"))]
    .map(([place, element]) => ({ place, name: nameOf(place, element) }))
    .sort((a, b) => a.name.localeCompare(b.name, "en", { numeric: true }));
  const submit = (event: Event & { currentTarget: HTMLFormElement }) => {
    event.preventDefault();
    onPoint(String(new FormData(event.currentTarget).get("place")));
  };
  if (places.length === 0) return <p>This board has nothing to point at.</p>;
  return (
    <form class="row place-menu" onSubmit={submit}>
      <label for="place">Click a place, or</label>
      <select id="place" name="place">
        {places.map(({ place, name }) => (
          <option key={place} value={place}>
            {name}
          </option>
        ))}
      </select>
      <button type="submit" class="button small">
        Show
      </button>
    </form>
  );
}

interface RingsProps {
  within: RefObject<HTMLElement>;
  pointers: readonly Pointer[];
}

/** It follows its place, which may be gliding or being dragged. */
function Ring({ within, place, by }: Pointer & Pick<RingsProps, "within">) {
  const ring = useRef<HTMLDivElement>(null);
  const [name, setName] = useState("");
  useLayoutEffect(() => {
    let element: Element | undefined;
    let frame = 0;
    const follow = () => {
      if (!element?.isConnected) {
        element = placesIn(within.current).get(place);
        setName(element ? nameOf(place, element) : "");
      }
      const origin = within.current?.getBoundingClientRect();
      if (element && origin && ring.current) {
        const { x, y, width, height } = element.getBoundingClientRect();
        Object.assign(ring.current.style, {
          left: `${x - origin.x}px`,
          top: `${y - origin.y}px`,
          width: `${width}px`,
          height: `${height}px`,
        });
      }
      frame = requestAnimationFrame(follow);
    };
    follow();
    return () => cancelAnimationFrame(frame);
  }, [within, place]);
  return (
    <div ref={ring} class="ring" hidden={!name}>
      <span>
        {by}
        <span class="visually-hidden"> points at {name}</span>
      </span>
    </div>
  );
}

export function Rings({ within, pointers }: RingsProps) {
  const latest = new Map(pointers.map((pointer) => [pointer.by, pointer]));
  return (
    <div aria-live="polite">
      {[...latest.values()].map(({ place, by }) => (
        <Ring key={`${by} ${place}`} {...{ within, place, by }} />
      ))}
    </div>
  );
}
