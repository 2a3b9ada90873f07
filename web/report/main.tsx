// Replays inside a report. A link to "#replay-N" swaps the report, and its style, for the viewer.

import "../src/style/base.css";
import "../src/site/site.css";
import { render } from "preact";
import { ReportReplay } from "./report_replay";
import { readStoredGame } from "./stored_game";

const report = document.querySelectorAll<HTMLElement>("body > header, body > main");
const [reportStyle, viewerStyle] = document.querySelectorAll("style");
const viewer = document.body.appendChild(document.createElement("div"));
let opened = "";

function follow(): void {
  const name = /^#(replay-\d+)$/.exec(location.hash)?.[1];
  const data = name && document.querySelector(`script[data-game="${name}"]`)?.textContent;
  if (!data && !opened) return;
  for (const part of report) part.hidden = Boolean(data);
  reportStyle?.setAttribute("media", data ? "not all" : "all");
  viewerStyle?.setAttribute("media", data ? "all" : "not all");
  render(data ? <ReportReplay key={name} stored={readStoredGame(data)} /> : null, viewer);

  const link = document.querySelector<HTMLElement>(`a[href="#${opened}"]`);
  if (data) scrollTo(0, 0);
  else link?.focus();
  opened = data ? name : "";
}

addEventListener("hashchange", follow);
follow();
