// node live.js KIBITZ [--port N] [ARGS]: the site with its pages straight from web/, reloaded on
// every change. It stands in front of `KIBITZ serve ARGS`, which does everything else.

import { spawn } from "node:child_process";
import { once } from "node:events";
import { readdirSync, statSync } from "node:fs";
import { createServer, request } from "node:http";
import { connect } from "node:net";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import { setTimeout as pause } from "node:timers/promises";
import { bundleSite, web } from "./bundle.js";

const [kibitz = "kibitz", ...args] = process.argv.slice(2);
const portFlag = args.indexOf("--port");
const port = portFlag < 0 ? 31337 : Number(args.splice(portFlag, 2)[1]);

const child = spawn(kibitz, ["serve", "--port", "0", ...args], { stdio: ["ignore", "pipe", 2] });
child.on("exit", (status) => process.exit(status ?? 0));
process.on("exit", () => child.kill());
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => child.kill());
const [firstLine] = await once(createInterface(child.stdout ?? process.stdin), "line");
const behind = new URL(/http:\S+/.exec(firstLine)?.[0] ?? "");

/** @type {import("./bundle.js").PageFile[]} */
let files = [];
/** @type {Set<import("node:http").ServerResponse>} */
const watchers = new Set();
const reloader = `new EventSource("/live").onmessage = () => location.reload();\n`;

/**
 * The server accepts only its own Host and Origin, so ours are swapped for those. Any others are
 * left for it to refuse.
 * @param {import("node:http").IncomingMessage} incoming
 */
function headersFor({ headers, socket }) {
  const ours = new RegExp(`(127\\.0\\.0\\.1|localhost):${socket.localPort}$`);
  const swapped = { ...headers, host: headers.host?.replace(ours, behind.host) };
  return headers.origin
    ? { ...swapped, origin: headers.origin.replace(ours, behind.host) }
    : swapped;
}

const front = createServer((incoming, outgoing) => {
  const { url: path = "/", method } = incoming;
  const { pathname } = new URL(path, behind);
  if (pathname === "/live") {
    outgoing.writeHead(200, { "content-type": "text/event-stream" }).write("\n");
    watchers.add(outgoing.on("close", () => watchers.delete(outgoing)));
    return;
  }
  const asset = files.find((file) => extname(pathname) && file.path === pathname);
  if (asset) {
    outgoing.writeHead(200, { "content-type": asset.type });
    if (/\/main-\w+\.js$/.test(pathname)) outgoing.write(reloader);
    outgoing.end(asset.bytes);
    return;
  }
  const headers = headersFor(incoming);
  const onward = request(behind, { path, method, headers }, (answer) => {
    // The server says which paths are pages, and under which security policy.
    if (answer.headers["content-type"]?.startsWith("text/html")) {
      const policy = String(answer.resume().headers["content-security-policy"]);
      outgoing.writeHead(200, { "content-type": "text/html", "content-security-policy": policy });
      outgoing.end(files[0]?.bytes);
    } else {
      answer.pipe(outgoing.writeHead(answer.statusCode ?? 502, answer.headers));
    }
  });
  incoming.pipe(onward.on("error", () => outgoing.destroy()));
});

front.on("upgrade", (incoming, socket) => {
  const onward = connect(Number(behind.port), behind.hostname);
  const lines = Object.entries(headersFor(incoming)).map(
    ([name, value]) => `${name}: ${value}\r\n`,
  );
  onward.write(`GET ${incoming.url} HTTP/1.1\r\n${lines.join("")}\r\n`);
  onward.on("error", () => socket.destroy()).pipe(socket);
  socket.on("error", () => onward.destroy()).pipe(onward);
});

/**
 * Changes whenever a source does. Node 18 cannot watch a tree on Linux.
 * @param {string} path
 * @returns {string}
 */
function stampOf(path) {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isDirectory()) return String(stats?.mtimeMs);
  return readdirSync(path)
    .map((name) => stampOf(join(path, name)))
    .join();
}

for (let built = ""; ; await pause(200)) {
  const stamp = stampOf(join(web, "src")) + stampOf(join(web, "boards"));
  if (stamp === built) continue;
  built = stamp;
  try {
    files = await bundleSite({ debug: true });
  } catch {
    continue; // esbuild has said what is wrong, and the last good pages stay.
  }
  for (const watcher of watchers) watcher.write("data: changed\n\n");
  if (front.listening) continue;
  await once(front.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (front.address());
  console.log(`Kibitz is at http://127.0.0.1:${address.port}/ with the pages of ${web}`);
}
