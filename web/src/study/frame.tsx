// What every page of a study has around it. Unlike the site's, it has no way out to other pages.

import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import icon from "../icon.svg";
import { messageOf } from "../site/api";
import { useTitle } from "../site/router";
import { SettingsButton } from "../site/settings";
import { sentence } from "../ui/words";

export interface FrameProps {
  title: string;
  /** From 0 to 1. */
  progress?: number;
  tools?: ComponentChildren;
  wide?: boolean;
  children?: ComponentChildren;
}

export function Frame({ title, progress, tools, wide, children }: FrameProps) {
  return (
    <div class={wide ? "page wide study" : "page study"}>
      <header class="top-bar">
        <img src={icon} alt="" width={28} height={28} />
        <h1>{title}</h1>
        {progress !== undefined && <progress aria-label="Progress" value={progress} />}
        <div class="top-tools">
          {tools}
          <SettingsButton nameless />
        </div>
      </header>
      <main>{children}</main>
    </div>
  );
}

/** One page's text or form. A new heading is a new page: it takes the focus, from the top. */
export function Sheet({ heading, children }: { heading: string; children?: ComponentChildren }) {
  const first = useRef<HTMLHeadingElement>(null);
  useTitle(heading);
  useEffect(() => {
    first.current?.focus({ preventScroll: true });
    scrollTo(0, 0);
  }, [heading]);
  return (
    <div class="panel study-sheet">
      <h2 ref={first} tabIndex={-1}>
        {heading}
      </h2>
      {children}
    </div>
  );
}

/** Runs one request at a time, and keeps its failure to be shown beside the button. */
export function useAction() {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState("");
  const run = async (action: () => Promise<unknown>) => {
    if (busy) return;
    setBusy(true);
    setError("");
    await action().catch((failure) => setError(sentence(messageOf(failure))));
    setBusy(false);
  };
  const problem = error && (
    <p class="problem" role="alert">
      {error}
    </p>
  );
  return { run, problem };
}
