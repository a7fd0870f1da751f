import { execSync } from "node:child_process";
import { hash } from "node:crypto";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./workspace.js";

const PEERS = join(ROOT, "scripts/bench/peers");

export const peersLockfile = readFileSync(join(PEERS, "package-lock.json"), "utf8");

/** Does slow work that fills `folder`, unless it was last done for the same inputs. */
export function unlessCached(folder: string, inputs: string, work: () => void): void {
  const stamp = join(folder, ".bench-stamp");
  const digest = hash("sha1", inputs);
  if (existsSync(stamp) && readFileSync(stamp, "utf8") === digest) return;
  work();
  writeFileSync(stamp, digest);
}

/** The heavy peers' `node_modules`, installed on first use. */
export function peerModules(): string {
  const modules = join(PEERS, "node_modules");
  unlessCached(modules, peersLockfile, () => {
    console.error("Installing the peers.");
    // Not `npm ci`, which refuses a lockfile that lacks BAML's binaries for other platforms. Its install script is telemetry.
    execSync("npm install --no-save --ignore-scripts --no-audit --no-fund --no-update-notifier", {
      cwd: PEERS,
      stdio: ["ignore", process.stderr, process.stderr],
    });
  });
  return modules;
}
