import assert from "node:assert/strict";
import { pathToFileURL } from "node:url";
import { argumentsOf } from "../library/model.js";
import { registeringServer, stdioServer } from "../library/sdk-servers.js";
import { seededLibrary } from "../library/seeded.js";
import { bundledServer, promptbarsProject } from "../library/templates.js";
import { checkAgreement, openSession, type Session, timeStart } from "../support/stdio.js";
import { printTable, type Row, whole } from "../support/table.js";
import { perCall, race, type Sampler } from "../support/timing.js";
import { buildModule, writeFiles } from "../support/workspace.js";

const ROUNDS = 5;
const SAMPLE_MS = 150;

const registration: Row[] = [];
const completion: Row[] = [];

for (const size of [10, 1000]) {
  const specs = seededLibrary(size);
  const cwd = promptbarsProject(specs);
  const library = pathToFileURL(await buildModule(cwd, "generated/index.ts")).href;
  const choices = specs.flatMap((spec) =>
    argumentsOf(spec)
      .filter(({ kind }) => kind === "choice")
      .map(({ name }) => ({ ref: { type: "ref/prompt", name: spec.name }, argument: { name, value: "fr" } })),
  );

  /** Completes each choice of the library in turn. The sampler gives microseconds per round trip. */
  async function completing(session: Session): Promise<Sampler> {
    let turn = 0;
    async function complete(): Promise<void> {
      const result = await session.request(
        "completion/complete",
        choices[turn++ % choices.length] ?? assert.fail(),
      );
      assert.equal(result.completion.values.join(), "friendly");
    }
    await perCall(SAMPLE_MS * 4, complete);
    return async () => (await perCall(SAMPLE_MS, complete)) * 1000;
  }

  const own = await openSession(bundledServer(cwd));
  for (const sdk of ["SDK 1", "SDK 2"] as const) {
    writeFiles(cwd, {
      "registering.js": registeringServer(sdk, library),
      "by-hand.js": stdioServer(sdk, specs),
    });
    const [registering, byHand] = [
      { cwd, args: ["registering.js"] },
      { cwd, args: ["by-hand.js"] },
    ];
    await checkAgreement([registering, byHand], specs);
    const name = `${sdk} by hand`;
    const prompts = `${whole(size)} prompts`;

    const start = await race(ROUNDS, {
      registering: () => timeStart(registering),
      byHand: () => timeStart(byHand),
    });
    registration.push({
      what: `${sdk}, ${prompts}`,
      unit: "ms",
      figure: start("registering"),
      against: { name, figure: start("byHand") },
    });

    const sessions = { registering: await openSession(registering), byHand: await openSession(byHand) };
    const trip = await race(ROUNDS, {
      own: await completing(own),
      registering: await completing(sessions.registering),
      byHand: await completing(sessions.byHand),
    });
    const against = { name, figure: trip("byHand") };
    completion.push(
      { what: `Bundled server, ${prompts}`, unit: "µs", figure: trip("own"), against },
      { what: `\`registerPrompts\` on ${sdk}, ${prompts}`, unit: "µs", figure: trip("registering"), against },
    );
    for (const session of Object.values(sessions)) await session.stop();
  }
  await own.stop();
}

printTable("`registerPrompts`, spawn to the first `prompts/list`", registration);
printTable("Completion over stdio", completion);
