// Guards every page against slips of the finger. After a click on a control, and whenever another
// control turns up under the mouse, a small transparent shield covers that spot for a moment. So a
// double click counts once, and nothing is pressed before it could have been read.

const CONTROLS = "button, a[href], [role=button]";
/** Controls that people mean to press quickly, and that do no harm. */
const REPEATABLE = ".transport, [data-repeats]";
const SHIELD_MS = 400;
/** In pixels: how far the second half of a double tap may land from the first. */
const SLIP = 24;

interface Spot {
  clientX: number;
  clientY: number;
}

function guarded(element: EventTarget | null | undefined): Element | null {
  const control = element instanceof Element ? element.closest(CONTROLS) : null;
  return control?.closest(REPEATABLE) ? null : control;
}

function swallow(event: Event): void {
  event.preventDefault();
  event.stopImmediatePropagation();
}

class Shield {
  readonly element = Object.assign(document.createElement("div"), { className: "shield" });
  private timer = 0;

  cover({ clientX, clientY }: Spot): void {
    Object.assign(this.element.style, { left: `${clientX}px`, top: `${clientY}px` });
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => {
      this.timer = 0;
      this.element.remove();
    }, SHIELD_MS);
    this.stayOnTop();
  }

  /** Nothing outside a modal dialog can cover it. */
  stayOnTop(): void {
    const host = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
    if (this.timer && this.element.parentNode !== host) host.append(this.element);
  }
}

export function guardAgainstSlips(): void {
  const shield = new Shield();
  let clicked: Spot | undefined;
  let mouse: Spot | undefined;
  /** A board may give a button another move and keep its element. */
  let under: { control: Element | null; move?: string | null } = { control: null };
  const note = (control: Element | null) => {
    under = { control, move: control?.getAttribute("data-move") };
  };

  const track = (event: PointerEvent) => {
    mouse = event.pointerType === "touch" ? undefined : event;
    if (event.target !== shield.element) note(guarded(event.target));
  };
  addEventListener("pointermove", track, true);
  addEventListener("pointerover", track, true);

  new MutationObserver(() => {
    shield.stayOnTop();
    if (!mouse) return;
    const stack = document.elementsFromPoint(mouse.clientX, mouse.clientY);
    const before = under;
    note(guarded(stack.find((element) => element !== shield.element)));
    const changed = under.control !== before.control || under.move !== before.move;
    if (under.control && changed) shield.cover(mouse);
  }).observe(document.body, { subtree: true, childList: true, attributeFilter: ["data-move"] });

  // This keeps the focus where it is.
  shield.element.addEventListener("mousedown", swallow);
  const onClick = (event: MouseEvent) => {
    // A key's click has no count.
    if (event.detail === 0) return;
    const { clientX = Infinity, clientY = Infinity } = clicked ?? {};
    const near = Math.hypot(event.clientX - clientX, event.clientY - clientY) < SLIP;
    const control = guarded(event.target);
    // The system may allow a double click more time than the shield lasts.
    if (event.target === shield.element || (control && near && event.detail === 2)) {
      return swallow(event);
    }
    clicked = control ? event : undefined;
    if (control) shield.cover(event);
  };
  addEventListener("click", onClick, true);
}
