import { afterAll, beforeAll, expect, onTestFinished } from "vitest";
import { startDev, temporaryProject } from "../../dev/start.ts";
import { launchChromium } from "./chromium.ts";

let browser;
beforeAll(async () => {
  browser = await launchChromium();
});
afterAll(() => browser?.close());

/** The page of a project of these files. The test fails if it throws, breaks its policy or asks another origin. */
export async function open(files, address = "", options = {}) {
  const dev = await startDev(temporaryProject(files));
  const context = await browser.newContext({
    permissions: ["clipboard-read", "clipboard-write"],
    ...options,
  });
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "console",
    (line) => /Content Security Policy|Trusted/.test(line.text()) && faults.push(line.text()),
  );
  page.on("request", (sent) => sent.url().startsWith(`${dev.origin}/`) || faults.push(sent.url()));
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  await page.goto(`${dev.origin}/${address}`);
  const field = (name) => page.getByRole("form").getByLabel(name, { exact: true });
  return {
    ...dev,
    page,
    field,
    conversation: page.getByRole("list", { name: "Messages" }),
    /** Each is for `expect.poll`. */
    texts: () => page.getByRole("list", { name: "Messages" }).locator("pre").allTextContents(),
    heading: () => page.getByRole("heading", { level: 1 }).innerText(),
    notesOf: (name) => () =>
      field(name).evaluate(
        (control) => document.getElementById(control.getAttribute("aria-describedby")).innerText,
      ),
    async copied(label) {
      const button = page.getByRole("button", { name: label });
      await button.click();
      await button.getByText("Copied").waitFor();
      return page.evaluate(() => navigator.clipboard.readText());
    },
  };
}
