// Turns web/ into the site's files and the reports' viewers, in memory.

import { existsSync, readdirSync, readFileSync } from "node:fs";
import { extname, join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

export const web = fileURLToPath(new URL("..", import.meta.url));

/** @type {Record<string, string>} */
const types = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".svg": "image/svg+xml",
};

/** The games whose folder under boards/ holds `file`. */
export function boardsWith(file = "index.tsx") {
  const folder = join(web, "boards");
  const names = existsSync(folder) ? readdirSync(folder).sort() : [];
  return names.filter((name) => existsSync(join(folder, name, file)));
}

/**
 * Provides the module "kibitz:boards".
 * @param {string[]} games
 * @param {string[]} covers
 * @returns {import("esbuild").Plugin}
 */
function boardList(games, covers) {
  const contents = [
    ...covers.map((name, i) => `import cover${i} from "./boards/${name}/cover.svg";`),
    `export const covers = {${covers.map((name, i) => `"${name}": cover${i}`)}};`,
    `export default {${games.map((name) => `"${name}": () => import("./boards/${name}/index.tsx")`)}};`,
  ].join("\n");
  return {
    name: "boards",
    setup(plugin) {
      plugin.onResolve({ filter: /^kibitz:boards$/ }, ({ path }) => ({ path, namespace: "list" }));
      plugin.onLoad({ filter: /./, namespace: "list" }, () => ({ contents, resolveDir: web }));
    },
  };
}

/** @satisfies {import("esbuild").BuildOptions} */
const shared = {
  absWorkingDir: web,
  bundle: true,
  write: false,
  minify: true,
  outdir: "assets",
  target: ["chrome123", "firefox120", "safari17.5"],
  logLevel: "warning",
};

/** @typedef {{ path: string, type: string, bytes: Buffer }} PageFile */

/** Its address must stay the same, and at the root to cover every page. */
async function bundleWorker() {
  const { outputFiles } = await build({ ...shared, entryPoints: ["src/service_worker.ts"] });
  return { path: "/service-worker.js", bytes: Buffer.from(outputFiles[0]?.text ?? "") };
}

/** @returns {Promise<PageFile[]>} */
export async function bundleSite({ debug = false } = {}) {
  const { outputFiles } = await build({
    ...shared,
    entryPoints: { main: "src/main.tsx", icon: "src/icon.svg" },
    format: "esm",
    splitting: true,
    minify: !debug,
    sourcemap: debug && "inline",
    entryNames: "[name]-[hash]",
    chunkNames: "chunk-[hash]",
    publicPath: "/assets",
    loader: { ".svg": "file" },
    plugins: [boardList(boardsWith(), boardsWith("cover.svg"))],
  });
  const files = outputFiles
    .map((file) => ({ path: `/${relative(web, file.path)}`, bytes: Buffer.from(file.contents) }))
    // main.css holds the chunks' styles too, and the icon needs no script.
    .filter(({ path }) => !/\/chunk-\w+\.css$|\/icon-\w+\.js$/.test(path));
  const html = readFileSync(join(web, "src/index.html"), "utf8").replace(
    /\/assets\/(\w+)(\.\w+)/g,
    (name, stem, extension) =>
      files.find(({ path }) => path.startsWith(`/assets/${stem}-`) && path.endsWith(extension))
        ?.path ?? name,
  );
  const index = { path: "/index.html", bytes: Buffer.from(html) };
  return [index, await bundleWorker(), ...files].map((file) => ({
    ...file,
    type: types[extname(file.path)] ?? "application/octet-stream",
  }));
}

/** A script and a style sheet with one game's board, or for "" with the plain board alone. */
export async function bundleViewer(game = "") {
  const { outputFiles } = await build({
    ...shared,
    entryPoints: ["report/main.tsx"],
    format: "iife",
    loader: { ".svg": "dataurl" },
    plugins: [boardList(game ? [game] : [], [])],
  });
  const text = (extension = "") =>
    outputFiles.find((file) => file.path.endsWith(extension))?.text ?? "";
  return { game, script: text(".js"), style: text(".css") };
}
