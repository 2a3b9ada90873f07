// What every page of the site has around it.

import type { ComponentChildren } from "preact";
import icon from "../icon.svg";
import { Link, useTitle } from "./router";
import { SettingsButton } from "./settings";

interface LayoutProps {
  /** The page's heading, shown in the top bar. A page without one brings its own h1. */
  title?: string;
  /** Buttons for the top bar. */
  tools?: ComponentChildren;
  wide?: boolean;
  children: ComponentChildren;
}

export function Layout({ title, tools, wide, children }: LayoutProps) {
  return (
    <div class={wide ? "page wide" : "page"}>
      <header class="top-bar">
        <Link to="/" class="brand" aria-label="Kibitz, home">
          <img src={icon} alt="" width={28} height={28} />
          <span>Kibitz</span>
        </Link>
        {title && <h1>{title}</h1>}
        <div class="top-tools">
          {tools}
          <SettingsButton />
        </div>
      </header>
      <main>{children}</main>
    </div>
  );
}

export function Loading({ text = "Loading…" }: { text?: string }) {
  return (
    <main class="loading" aria-busy="true">
      {text}
    </main>
  );
}

export function Notice({ title, children }: { title: string; children: ComponentChildren }) {
  useTitle(title);
  return (
    <Layout>
      <div class="panel notice">
        <h1>{title}</h1>
        <p class="muted">{children}</p>
        <Link to="/" class="button primary">
          Back to the games
        </Link>
      </div>
    </Layout>
  );
}
