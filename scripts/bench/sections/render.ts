import assert from "node:assert/strict";
import { runInThisContext } from "node:vm";
import { Dotprompt, type RenderedPrompt } from "dotprompt";
import Handlebars from "handlebars";
import { importGenerated } from "../library/generated.js";
import {
  type Argument,
  type Kind,
  type Spec,
  type TextMessage,
  type Turn,
  valuesFor,
  writeTurn,
} from "../library/model.js";
import { dotpromptSource, handlebars, promptbarsProject } from "../library/templates.js";
import { printTable, type Row } from "../support/table.js";
import { elapsed, geometricMean, race, type Sampler } from "../support/timing.js";

const ROUNDS = 21;
const SAMPLE_MS = 25;

const argument = (kind: Kind, name: string, label: string): Argument => ({
  kind,
  name,
  label,
  description: label,
});
const spec = (name: string, ...turns: Turn[]): Spec => ({ name, description: `The ${name} prompt`, turns });

const short = spec("short", {
  role: "user",
  lines: [argument("text", "report", "Summarise this"), argument("choice", "style", "Style")],
  closing: "Keep to the facts.",
});
const conversation = spec(
  "conversation",
  {
    role: "system",
    lines: ["You look into incidents.", argument("choice", "style", "Style")],
    closing: "Put causes before symptoms.",
  },
  { role: "user", lines: [], closing: "How will you report what you find?" },
  { role: "assistant", lines: [], closing: "Worst first, each with its evidence and the smallest fix." },
  {
    role: "user",
    lines: [
      argument("text", "report", "Incident"),
      argument("note", "context", "Context"),
      argument("flag", "timeline", "Add a timeline"),
    ],
    closing: "What went wrong?",
  },
);
const ranking = spec("ranking", {
  role: "user",
  lines: [argument("text", "goal", "Goal"), argument("records", "findings", "Findings")],
  closing: "Rank them.",
});

const cases: [what: string, spec: Spec, items: number][] = [
  ["Short", short, 0],
  ["Multi-turn", conversation, 0],
  ["5 items", ranking, 5],
  ["500 items", ranking, 500],
];

/** Reading a character makes V8 join a concatenated string, as sending it would. */
const flatten = (text: string): number => text.charCodeAt(text.length >> 1);

function readMessages(messages: readonly TextMessage[]): number {
  let sum = 0;
  for (const { content } of messages) sum += flatten(content);
  return sum;
}

function readDotprompt({ messages }: RenderedPrompt): number {
  let sum = 0;
  for (const { content } of messages) for (const { text } of content) sum += flatten(text ?? "");
  return sum;
}

/** Warms `batch` up and sizes it. The sampler gives microseconds per call. */
async function sampler(batch: (calls: number) => number | Promise<number>): Promise<Sampler> {
  const time = (calls: number): Promise<number> => elapsed(async () => assert.ok(await batch(calls)));
  let calls = 1;
  while ((await time(calls)) < SAMPLE_MS * 4) calls *= 2;
  calls = Math.ceil((calls * SAMPLE_MS) / (await time(calls)));
  return async () => ((await time(calls)) * 1000) / calls;
}

function precompile(turn: Turn): Handlebars.TemplateDelegate {
  const code = Handlebars.precompile(writeTurn(turn, handlebars), { noEscape: true, knownHelpersOnly: true });
  assert.ok(typeof code === "string");
  return Handlebars.template(runInThisContext(`(${code})`));
}

const generated = await importGenerated(
  promptbarsProject([short, conversation, ranking], "promptbars-render"),
);

// Every case is warmed up before any is timed, as in an app with more than one prompt.
const prepared = [];
for (const [what, spec, items] of cases) {
  const input = valuesFor(spec, items);
  const prompt = generated(spec);
  const templates = spec.turns.map((turn) => ({ role: turn.role, template: precompile(turn) }));
  const withHandlebars = (): TextMessage[] =>
    templates.map(({ role, template }) => ({ role, content: template(input) }));
  const withDotprompt = await new Dotprompt().compile(dotpromptSource(spec));

  assert.deepEqual(withHandlebars(), prompt.render(input));
  assert.deepEqual(
    (await withDotprompt({ input })).messages.map(({ role, content }) => ({
      role: role.replace("model", "assistant"),
      content: content[0]?.text?.trim(),
    })),
    prompt.render(input),
  );

  // A loop each, so that no call site is shared between contestants.
  const contestants = {
    promptbars: await sampler((calls) => {
      let sum = 0;
      while (calls-- > 0) sum += readMessages(prompt.render(input));
      return sum;
    }),
    Handlebars: await sampler((calls) => {
      let sum = 0;
      while (calls-- > 0) sum += readMessages(withHandlebars());
      return sum;
    }),
    dotprompt: await sampler(async (calls) => {
      let sum = 0;
      while (calls-- > 0) sum += readDotprompt(await withDotprompt({ input }));
      return sum;
    }),
  };
  prepared.push({ what, contestants });
}

const results: { what: string; time: (name: "promptbars" | "Handlebars" | "dotprompt") => number }[] = [];
for (const { what, contestants } of prepared) results.push({ what, time: await race(ROUNDS, contestants) });

function rowsAgainst(name: "Handlebars" | "dotprompt", speed: number): Row[] {
  const mean = (of: "promptbars" | typeof name): number => geometricMean(results.map(({ time }) => time(of)));
  return [
    ...results.map(({ what, time }): Row => ({
      what,
      unit: "µs",
      figure: time("promptbars"),
      against: { name, figure: time(name) },
    })),
    {
      what: "Geometric mean",
      unit: "µs",
      figure: mean("promptbars"),
      against: { name, figure: mean(name) },
      target: { speed },
    },
  ];
}

printTable("Render", [...rowsAgainst("Handlebars", 4), ...rowsAgainst("dotprompt", 10)]);
