// node embed.js FILE: writes the C++ definitions of src/pages/pages.hpp.

import { mkdirSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { gzipSync } from "node:zlib";
import { boardsWith, bundleSite, bundleViewer } from "./bundle.js";

/** @param {string | Buffer} data */
function view(data) {
  const bytes = Buffer.from(data);
  const escaped = bytes
    .toString("latin1")
    .replace(/[^ -~]|["\\?]/g, (char) => `\\${char.charCodeAt(0).toString(8).padStart(3, "0")}`);
  return `{"${escaped}", ${bytes.length}}`;
}

/** @param {(string | Buffer)[]} fields */
const row = (...fields) => `      {${fields.map(view).join(",\n       ")}},`;

const output = process.argv[2];
if (!output) throw new Error("usage: node embed.js FILE");

const site = await bundleSite();
const viewers = await Promise.all(["", ...boardsWith()].map((game) => bundleViewer(game)));
mkdirSync(dirname(output), { recursive: true });
writeFileSync(
  output,
  `#include "pages/pages.hpp"

std::span<const kibitz::PageFile> kibitz::page_files() {
  static constexpr PageFile kFiles[] = {
${site.map((f) => row(f.path, f.type, f.bytes, gzipSync(f.bytes, { level: 9 }))).join("\n")}
  };
  return kFiles;
}

std::span<const kibitz::ReplayViewer> kibitz::replay_viewers() {
  static constexpr ReplayViewer kViewers[] = {
${viewers.map(({ game, script, style }) => row(game, script, style)).join("\n")}
  };
  return kViewers;
}
`,
);
