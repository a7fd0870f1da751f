import { snapshotExamples } from "promptbars/vitest";

await snapshotExamples();
