// Brings node_modules in line with the lock file. With --dev, the test and lint tools too.

import { spawnSync } from "node:child_process";
import { createHash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

const web = fileURLToPath(new URL("..", import.meta.url));
const advice =
  "Install Node.js 18 or later with npm: `sudo apt install nodejs npm`, `brew install node` or " +
  "`conda install -c conda-forge nodejs`.";

/** @param {string} message */
function fail(message) {
  console.error(message);
  process.exit(1);
}

if (Number.parseInt(process.versions.node, 10) < 18) {
  fail(`Node.js ${process.versions.node} is too old to build the web pages. ${advice}`);
}

const dev = process.argv.includes("--dev");
const lock = readFileSync(join(web, "package-lock.json"));
const digest = `${createHash("sha256").update(lock).digest("hex")} ${process.platform} ${process.arch}`;
const wanted = dev ? `${digest} dev` : digest;
const stamp = join(web, "node_modules", ".installed");

if (!existsSync(stamp) || !readFileSync(stamp, "utf8").startsWith(wanted)) {
  console.error("installing the packages of web/package-lock.json with npm");
  const flags = ["--prefer-offline", "--loglevel=error", dev ? "--include=dev" : "--omit=dev"];
  const npm = spawnSync("npm", ["ci", ...flags], { cwd: web, stdio: ["ignore", "ignore", 2] });
  if (npm.error) fail(`Cannot run npm: ${npm.error.message}. ${advice}`);
  if (npm.status !== 0) fail(`npm could not install the packages into ${web}node_modules.`);
  writeFileSync(stamp, wanted);
}
