// The page round the text: its measure, colours, paging, drawer and buttons.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { PHONE, build, overflow, repository, violations, visit } from "./harness.js";

/** @import { Page } from "playwright-core" */

const site = build(join(repository, "tests/browser/sample"));

/** @param {Page} page */
const isDark = (page) =>
  page.evaluate(() => {
    const [red] = getComputedStyle(document.documentElement).backgroundColor.match(/\d+/) ?? [];
    return Number(red) < 128;
  });

test("text is set at 18 px, with 65 to 75 characters to a line", async (t) => {
  const page = await visit(t, site.url("index.html"));
  const { size, characters } = await page.locator("main p").evaluate(async (paragraph) => {
    paragraph.textContent = `${paragraph.textContent.replace(/\s+/g, " ")} `.repeat(30);
    await document.fonts.ready;
    const { fontSize, lineHeight } = getComputedStyle(paragraph);
    const lines = paragraph.clientHeight / parseFloat(lineHeight);
    return { size: fontSize, characters: paragraph.textContent.length / lines };
  });
  assert.equal(size, "18px");
  assert.ok(characters >= 65 && characters <= 75, `${characters} characters`);
});

test("every kind of prose fits a phone and passes axe-core, light and dark", async (t) => {
  for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
    const page = await visit(t, site.url("index.html"), { ...PHONE, colorScheme });
    for (const path of ["odd.html", "more/cubes.html", "ends.html", "ja/ends.html"]) {
      await page.goto(site.url(path));
      assert.equal(await overflow(page), 0, path);
      assert.deepEqual(await violations(page), [], path);
    }
  }
});

test("colours follow the system until the reader chooses, and the choice lasts", async (t) => {
  const page = await visit(t, site.url("odd.html"), { colorScheme: "dark" });
  assert.ok(await isDark(page));
  await page.getByRole("button", { name: "Colours: as the system" }).press("Enter");
  assert.ok(!(await isDark(page)));

  // With the theme's script emptied, only the head can have applied the choice: so no flash.
  await page.route("**/book.js", (route) => route.fulfill({ body: "" }));
  await page.goto(site.url("ends.html"));
  assert.ok(!(await isDark(page)));

  await page.unrouteAll();
  await page.reload();
  await page.getByRole("button", { name: "Colours: light" }).press("Space");
  await page.getByRole("button", { name: "Colours: dark" }).press("Space");
  await page.emulateMedia({ colorScheme: "light" });
  assert.ok(!(await isDark(page)));
});

test("the arrow keys turn the page", async (t) => {
  const page = await visit(t, site.url("odd.html"));
  await page.keyboard.press("ArrowRight");
  await page.waitForURL(site.url("more/cubes.html"));
  await page.keyboard.press("ArrowLeft");
  await page.waitForURL(site.url("odd.html"));
});

test("a table, a listing, a field and a chord keep the arrow keys", async (t) => {
  const page = await visit(t, site.url("ends.html"));
  const previous = page.locator(".pager [rel=prev]");
  await previous.evaluate((link) =>
    link.addEventListener("click", (event) => {
      event.preventDefault();
      link.dataset.turns = `${Number(link.dataset.turns ?? 0) + 1}`;
    }),
  );
  await page.keyboard.press("Shift+ArrowLeft");
  await page.locator(".table-scroll").last().press("ArrowLeft");
  await page.locator("pre").click();
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("/");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Escape");
  assert.equal(await previous.getAttribute("data-turns"), null);

  await page.locator("h1").click();
  await page.keyboard.press("ArrowLeft");
  assert.equal(await previous.getAttribute("data-turns"), "1");
});

test("a listing is copied by keyboard", async (t) => {
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await visit(t, site.url("odd.html"), { permissions });
  await page.locator("pre:has(.language-python)").focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Enter");
  await page.getByRole("button", { name: "Copied" }).waitFor();
  const copied = await page.evaluate(() => navigator.clipboard.readText());
  assert.equal(copied, "print(sum(range(1, 10, 2)))");
});

test("the section being read is marked beside the text", async (t) => {
  const page = await visit(t, site.url("odd.html"));
  const sections = page.getByRole("navigation", { name: "On this page" });
  for (const name of ["The statement", "By machine", "Exercises"]) {
    await sections.getByRole("link", { name }).press("Enter");
    await sections.locator("[aria-current]", { hasText: name }).waitFor();
    assert.equal(await sections.locator("[aria-current]").count(), 1);
  }
});

test("the language switch keeps the page and the place", async (t) => {
  const page = await visit(t, site.url("odd.html#thm-odd"));
  await page.getByRole("link", { name: "日本語" }).press("Enter");
  await page.waitForURL(site.url("ja/odd.html#thm-odd"));
  await page.getByRole("link", { name: "English" }).press("Enter");
  await page.waitForURL(site.url("odd.html#thm-odd"));
});

test("the first stop of the keyboard skips to the text", async (t) => {
  const page = await visit(t, site.url("more/cubes.html"));
  for (const key of ["Tab", "Enter", "Tab"]) await page.keyboard.press(key);
  assert.equal(await page.locator("main :focus").count(), 1);
});

test("without JavaScript, a phone still has the contents and the solutions", async (t) => {
  const page = await visit(t, site.url("index.html"), { ...PHONE, javaScriptEnabled: false });
  assert.ok(await page.locator(".search-button").isHidden());
  const chapter = page.locator(".book-contents a", { hasText: "Odd numbers" });
  assert.ok(await chapter.isHidden());
  await page.getByRole("button", { name: "Contents" }).press("Enter");
  await chapter.click();
  await page.locator(".solution summary").first().press("Enter");
  assert.ok(await page.getByText("pronic").isVisible());
});

test("a live update gets its buttons again, once each", async (t) => {
  const page = await visit(t, site.url("ends.html"));
  await page.locator("main").evaluate((main) => {
    main.insertAdjacentHTML("beforeend", '<h2 id="new">New</h2><pre><code>1</code></pre>');
    document.dispatchEvent(new Event("mexbook:update"));
  });
  assert.equal(await page.locator(".copy-button").count(), 2);
  assert.equal(await page.locator(".section-link").count(), 2);
});

test("on paper the book is black on white, with its solutions and without its tools", async (t) => {
  const page = await visit(t, site.url("_mexbook/print.html"), { colorScheme: "dark" });
  await page.emulateMedia({ media: "print" });
  assert.ok(!(await isDark(page)));
  assert.ok(await page.locator(".running-head").isHidden());
  const solution = page.getByText("pronic");
  assert.ok(await solution.evaluate((words) => words.checkVisibility()));
});
