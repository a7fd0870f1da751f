// The first import of a generated server, so that a config or helpers that print while loading cannot break stdio.
import { reserveStdout } from "./stdout.js";

if (!process.argv.includes("--http") && !process.argv.includes("--help")) reserveStdout();
