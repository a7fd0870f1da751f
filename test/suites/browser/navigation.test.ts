import { rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { manyPrompts } from "../../dev/project.ts";
import { open } from "./open.ts";

const library = {
  "templates/greet.prompt.hbs": "Hello {{who}}",
  "templates/번역.prompt.hbs": "번역하세요",
  "templates/sql/explain.prompt.hbs": "---\ndescription: Read a query plan\n---\nExplain",
  "templates/sql/write.prompt.hbs": "Write",
};

test("the list is by folder, and a link, the back button and a removed file all work", async () => {
  const { page, field, texts, heading, root } = await open(library, "#prompt=번역");
  await expect.poll(texts).toEqual(["번역하세요"]);
  expect(await page.getByRole("navigation").locator("h2, a").allTextContents()).toEqual([
    "greet",
    "번역",
    "sql/",
    "sql-explain",
    "sql-write",
  ]);

  await page.getByRole("link", { name: "greet" }).click();
  await field("who").fill("Ada");
  await page.getByRole("link", { name: "sql-write" }).click();
  await expect.poll(texts).toEqual(["Write"]);
  await page.goBack();
  await expect.poll(texts).toEqual(["Hello Ada"]);
  await page.goBack();
  await expect.poll(heading).toBe("번역");

  rmSync(join(root, "templates/번역.prompt.hbs"));
  await page.getByText("There is no prompt named “번역”.").waitFor();
});

test("the search, the list and the palette need only the keyboard", async () => {
  const { page, heading } = await open(library);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const focused = () => page.evaluate(() => document.activeElement.textContent);
  await expect.poll(heading).toBe("greet");

  await press("Tab", "Tab");
  await page.keyboard.type("SQL");
  await expect.poll(() => page.getByRole("link").allTextContents()).toEqual(["sql-explain", "sql-write"]);
  await press("ArrowDown", "ArrowDown", "Enter");
  await expect.poll(heading).toBe("sql-write");
  await press("ArrowUp", "ArrowUp", "Tab");
  expect(await focused()).toBe("sql-write");

  const dialog = page.getByRole("dialog");
  await press("Control+k");
  await dialog.waitFor();
  await page.keyboard.type("query plan");
  await press("Enter");
  await expect.poll(heading).toBe("sql-explain");
  await press("Control+k");
  await dialog.waitFor();
  await press("ArrowDown", "Enter");
  await expect.poll(heading).toBe("번역");

  await press("Control+k");
  await dialog.waitFor();
  await press("Escape");
  await dialog.waitFor({ state: "detached" });
  expect(await focused()).toBe("sql-write");
});

test("it fits a narrow screen, and follows the system's theme", async () => {
  const { page, field, texts, heading } = await open(library, "", { viewport: { width: 320, height: 640 } });
  await field("who").fill("a".repeat(500));
  await expect.poll(texts).toEqual([`Hello ${"a".repeat(500)}`]);
  const overflowing = await page
    .locator("body *")
    .evaluateAll((all) =>
      all.filter((one) => one.getBoundingClientRect().right > 320).map((one) => one.tagName),
    );
  expect(overflowing).toEqual([]);
  await page.getByRole("button", { name: "Go to prompt" }).click();
  await page.getByRole("option", { name: "sql-write" }).click();
  await expect.poll(heading).toBe("sql-write");

  const redness = () =>
    page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)));
  expect(await redness()).toBeGreaterThan(200);
  await page.emulateMedia({ colorScheme: "dark" });
  expect(await redness()).toBeLessThan(50);
});

test("a library of 1,000 prompts is listed, searched and reloaded", async () => {
  const { page, texts, save } = await open(manyPrompts(1000), "#prompt=team-19-task-999");
  await expect.poll(texts).toEqual(["Be brief.", "Task 999: tides"]);
  const links = page.locator("nav a");
  expect(await links.count()).toBe(1000);
  await expect
    .poll(async () => (await links.last().boundingBox()).y)
    .toBeLessThan(page.viewportSize().height);

  await page.getByRole("searchbox").fill("task 777");
  await page.keyboard.press("Enter");
  await expect.poll(texts).toEqual(["Be brief.", "Task 777: tides"]);
  expect(await links.count()).toBe(1);
  save("templates/team-15/task-777.prompt.hbs", "Changed");
  await expect.poll(texts).toEqual(["Changed"]);
});
