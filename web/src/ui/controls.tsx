import "./ui.css";
import type { ButtonHTMLAttributes, ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { Icon, type IconName } from "./icon";

type ButtonProps = { icon?: IconName; label: string } & ButtonHTMLAttributes<HTMLButtonElement>;

/** The class "icon-only" hides the label, and "folding" hides it on a phone. */
export function Button({ icon, label, ...rest }: ButtonProps) {
  return (
    <button type="button" class="button" {...rest}>
      {icon && <Icon name={icon} />}
      <span>{label}</span>
    </button>
  );
}

interface DialogProps {
  title: string;
  class?: string;
  onClose(): void;
  children: ComponentChildren;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, onClose, children, ...rest }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const heading = useId();
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    return () => element?.close();
  }, []);
  const closeFromOutside = (event: Event) => event.target === dialog.current && onClose();
  return (
    <dialog
      class={`dialog ${rest.class ?? ""}`}
      ref={dialog}
      aria-labelledby={heading}
      onClose={onClose}
      onPointerDown={closeFromOutside}
    >
      <div class="dialog-head">
        <h2 id={heading}>{title}</h2>
        <Button icon="close" label="Close" class="button quiet small icon-only" onClick={onClose} />
      </div>
      <div class="dialog-body">{children}</div>
    </dialog>
  );
}

export function DialogButton({ children, ...button }: ButtonProps) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <Button {...button} aria-haspopup="dialog" onClick={() => setOpen(true)} />
      {open && (
        <Dialog title={button.label} onClose={() => setOpen(false)}>
          {children}
        </Dialog>
      )}
    </>
  );
}

interface ConfirmProps extends DialogProps {
  /** The labels of the two answers. */
  yes: string;
  no: string;
  onYes(): void;
}

/** Asks before something that cannot be taken back. Either answer closes it. */
export function Confirm({ yes, no, onYes, children, ...dialog }: ConfirmProps) {
  const agree = () => {
    dialog.onClose();
    onYes();
  };
  return (
    <Dialog {...dialog} class="confirm">
      <div class="stack">
        <p>{children}</p>
        <div class="row wrap">
          <Button label={no} class="button primary" onClick={dialog.onClose} />
          <Button label={yes} class="button danger" data-confirms onClick={agree} />
        </div>
      </div>
    </Dialog>
  );
}

interface SegmentedProps<Value extends string> {
  label: string;
  /** Each value with its name. */
  choices: Record<Value, string>;
  value: Value;
  onChange(value: Value): void;
}

export function Segmented<Value extends string>(props: SegmentedProps<Value>) {
  return (
    <fieldset class="segmented" aria-label={props.label}>
      {(Object.keys(props.choices) as Value[]).map((value) => (
        <button
          key={value}
          type="button"
          aria-pressed={value === props.value}
          onClick={() => props.onChange(value)}
        >
          {props.choices[value]}
        </button>
      ))}
    </fieldset>
  );
}

interface CheckProps {
  label: string;
  help?: string;
  checked: boolean;
  disabled?: boolean;
  onChange(checked: boolean): void;
}

export function Check({ label, help, onChange, ...input }: CheckProps) {
  return (
    <label class="check">
      <input type="checkbox" {...input} onChange={(e) => onChange(e.currentTarget.checked)} />
      <span>
        {label}
        {help && <small>{help}</small>}
      </span>
    </label>
  );
}

interface ScrollerProps {
  label: string;
  class?: string;
  /** Screen readers announce what is added. */
  live?: boolean;
  children: ComponentChildren;
}

/** Keeps its end in sight as it grows, unless the reader has scrolled away. */
export function Scroller({ label, live, children, ...rest }: ScrollerProps) {
  const box = useRef<HTMLElement>(null);
  const following = useRef(true);
  const follow = () => {
    if (following.current && box.current) box.current.scrollTop = box.current.scrollHeight;
  };
  useLayoutEffect(follow);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(follow);
    if (box.current) observer.observe(box.current);
    return () => observer.disconnect();
  }, []);
  const track = ({ currentTarget: element }: { currentTarget: HTMLElement }) => {
    following.current = element.scrollHeight - element.scrollTop - element.clientHeight < 32;
  };
  return (
    <section
      ref={box}
      class={`scroller ${rest.class ?? ""}`}
      aria-label={label}
      aria-live={live ? "polite" : undefined}
      // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it.
      tabIndex={0}
      onScroll={track}
    >
      {children}
    </section>
  );
}
