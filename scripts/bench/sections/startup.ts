import { fastmcpServer, xmcpServer } from "../library/frameworks.js";
import { stdioServer } from "../library/sdk-servers.js";
import { seededLibrary } from "../library/seeded.js";
import { bundledServer, promptbarsProject } from "../library/templates.js";
import type { Command } from "../support/processes.js";
import { checkAgreement, timeStart } from "../support/stdio.js";
import { printTable, type Row, whole } from "../support/table.js";
import { race } from "../support/timing.js";
import { buildModule, CLI, createProject } from "../support/workspace.js";

const PEERS = ["SDK 1", "SDK 2", "fastmcp", "xmcp"];
const BUNDLED_PEER = "SDK 2, bundled";

const libraries: { size: number; rounds: number; bundle?: Row["target"]; serve?: Row["target"] }[] = [
  { size: 10, rounds: 21, bundle: { speed: 1.4 } },
  { size: 1000, rounds: 11, bundle: { speed: 2 }, serve: { speed: 1 } },
  { size: 10_000, rounds: 3 },
];
/** Its build takes a minute at this size already. */
const XMCP_MAX_SIZE = 1000;

const rows: Row[] = [];
for (const { size, rounds, bundle, serve } of libraries) {
  const specs = seededLibrary(size);
  const cwd = promptbarsProject(specs);
  const byHand = createProject(`sdk-${size}`, {
    "sdk-1.js": stdioServer("SDK 1", specs),
    "sdk-2.js": stdioServer("SDK 2", specs),
  });
  const servers: Record<string, Command> = {
    bundle: bundledServer(cwd),
    serve: { cwd, args: [CLI, "serve"] },
    "SDK 1": { cwd: byHand, args: ["sdk-1.js"] },
    "SDK 2": { cwd: byHand, args: ["sdk-2.js"] },
    [BUNDLED_PEER]: { cwd: byHand, args: [await buildModule(byHand, "sdk-2.js", { inline: true })] },
    fastmcp: fastmcpServer(specs),
    ...(size <= XMCP_MAX_SIZE && { xmcp: xmcpServer(specs) }),
  };
  await checkAgreement(Object.values(servers), specs);
  const time = await race(
    rounds,
    Object.fromEntries(Object.entries(servers).map(([name, server]) => [name, () => timeStart(server)])),
  );

  const peers = PEERS.filter((name) => name in servers).toSorted((a, b) => time(a) - time(b));
  const row = (what: string, ours: string, name: string, target: Row["target"]): Row => ({
    what: `${what}, ${whole(size)} prompts`,
    unit: "ms",
    figure: time(ours),
    against: { name, figure: time(name) },
    target,
  });
  rows.push(
    ...[...peers, BUNDLED_PEER].map((name, rank) =>
      row("Bundled server", "bundle", name, rank === 0 ? bundle : undefined),
    ),
    ...peers.slice(0, 1).map((fastest) => row("`promptbars serve`", "serve", fastest, serve)),
  );
}

printTable("Spawn to the first `prompts/list`", rows);
