// A page that `mexbook serve` shows follows the book as it is saved.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { binary, visit, writeBook } from "./harness.js";

/** @import { TestContext } from "node:test" */

const CHAPTER = `# Sums

${"A paragraph to scroll past.\n\n".repeat(40)}
\`\`\`calc {#tbl-sums}
shift = 100
table([[a * 7, a + shift] for a in 1..3])
\`\`\`

The shift is \`{calc} shift\`.

\`\`\`calc
#| vary: q in [2, 3, 4]
q * 1000 + shift
\`\`\`

> [!solution]
> Nothing to hide.

${"A paragraph below.\n\n".repeat(40)}`;

/**
 * Serves a book on loopback until the test ends, and opens its chapter.
 * @param {TestContext} t
 * @param {Record<string, string>} files
 */
async function preview(t, files = {}) {
  const root = writeBook({ "content/page.md": CHAPTER, ...files });
  const server = spawn(binary, ["serve", root, "-p", "0"], { stdio: ["ignore", "ignore", "pipe"] });
  let address = "";
  for await (const line of createInterface(server.stderr)) {
    address ||= line.match(/http:\S+/)?.[0] ?? "";
    if (line.includes(" evaluated, ")) break;
  }
  server.stderr.resume();
  const page = await visit(t, `${address}page.html`, { expectedErrors: /404|500|ERR_/ }).finally(() => t.after(() => server.kill()));
  // A reload would lose this.
  await page.evaluate(() => (document.documentElement.dataset.visit = "first"));

  /**
   * @param {string} old
   * @param {string} fresh
   */
  const edit = (old, fresh, path = "content/page.md") => {
    const text = readFileSync(join(root, path), "utf8");
    assert.ok(text.includes(old));
    writeFileSync(join(root, path), text.replace(old, fresh));
  };
  const hasReloaded = async () => (await page.getAttribute("html", "data-visit")) === null;
  return { page, edit, hasReloaded, root, server };
}

test("a table changes without a reload, and only its changed values are marked", async (t) => {
  const { page, edit, hasReloaded } = await preview(t);
  const marked = page.evaluate(async () => {
    await new Promise((resolve) => document.addEventListener("mexbook:update", resolve));
    return [...document.querySelectorAll("#tbl-sums [data-changed]")].map((it) => it.textContent);
  });
  await page.locator("#tbl-sums").scrollIntoViewIfNeeded();
  edit("shift = 100", "shift = 200");
  assert.deepEqual(await marked, ["201", "202", "203"]);
  await page.getByText("The shift is 200.").waitFor();
  await page.locator("[data-changed]").first().waitFor({ state: "detached" });
  assert.equal(await hasReloaded(), false);
});

test("the scroll position, open folds and picked cases outlast an update", async (t) => {
  const { page, edit } = await preview(t);
  await page.locator("main details.listing > summary").first().click();
  await page.locator("main details:not(.listing) > summary").click();
  await page.locator(".picker label").nth(2).click();
  const scrolled = await page.evaluate(() => scrollY);
  assert.ok(scrolled > 0);

  edit("> [!solution]", "> [!solution]\n> A new fold.\n\nBetween.\n\n> [!solution]");
  edit("shift = 100", "shift = 300");
  await page.getByText("The shift is 300.").waitFor();
  assert.equal(await page.evaluate(() => scrollY), scrolled);
  assert.ok(await page.getByText("shift = 300").isVisible());
  assert.ok(await page.getByText("Nothing to hide.").isVisible());
  assert.ok(await page.getByText("A new fold.").isHidden());
  assert.ok(await page.locator(".picker input").nth(2).isChecked());
  assert.equal(await page.locator(".copy-button").count(), 2);
});

test("an error shows where its block stands, and the fix clears it", async (t) => {
  const { page, edit, hasReloaded } = await preview(t);
  edit("a + shift", "a + shfit");
  await page.locator("#tbl-sums").getByText("did you mean `shift`?").waitFor();
  await page.locator(".mexbook-problems summary").getByText("shfit").waitFor();
  edit("a + shfit", "a + shift");
  await page.locator("#tbl-sums td").getByText("103").waitFor();
  await page.locator(".mexbook-problems").waitFor({ state: "detached" });
  assert.equal(await hasReloaded(), false);
});

test("the contents and the title follow a changed heading", async (t) => {
  const { page, edit, hasReloaded } = await preview(t);
  edit("# Sums", "# Totals");
  await page.locator("nav.book-contents a").getByText("Totals").waitFor();
  assert.match(await page.title(), /^Totals/);
  assert.equal(await hasReloaded(), false);
});

test("a changed style sheet reloads the page", async (t) => {
  const { page, edit } = await preview(t, {
    "book.toml": '[output.html]\nadditional-css = ["extra.css"]\n',
    "extra.css": "main { order: 1 }",
  });
  edit("order: 1", "order: 2", "extra.css");
  await page.waitForFunction(() => {
    const main = document.querySelector("main");
    return main && getComputedStyle(main).order === "2";
  });
});

test("the tab outlives unclosed HTML and an empty template", async (t) => {
  const { page, edit, root } = await preview(t);
  const template = join(root, "templates/page.html");
  mkdirSync(join(root, "templates"));
  for (const [index, broken] of ["", "<!-- {{ content }}", "<script> {{ content }}"].entries()) {
    writeFileSync(template, broken);
    await page.locator("main").waitFor({ state: "detached" });
    rmSync(template);
    edit("# Sums", `# Sums ${index}`);
    await page.locator("h1", { hasText: `Sums ${index}` }).waitFor();
  }
  edit("The shift", "<!-- The shift");
  await page.locator(".mexbook-problems summary", { hasText: /^1 warning — content\/page.md:\d+/ }).waitFor();
  edit("<!-- The shift", "The mended shift");
  await page.getByText("The mended shift").waitFor();
});

test("a pick, an answer and a fold follow their block and value through an error", async (t) => {
  const { page, edit } = await preview(t, {
    "content/page.md": "# T\n\n```calc\nn = 1\n```\n\n```calc\n#| vary: q in [2, 3]\nq * 1000 + n\n```\n\n```calc\nanswer(n)\n```\n",
  });
  await page.locator(".picker label").nth(1).click();
  await page.locator(".block:has(.picker) summary").click();
  await page.locator(".answer input").fill("7");
  edit("n = 1", "n = 1 / 0");
  await page.locator(".picker").waitFor({ state: "detached" });
  edit("n = 1 / 0\n```", "n = 2\n```\n\n```calc\n#| vary: r in [3, 4]\nr\n```");
  await page.getByText("3002").first().waitFor();
  edit("[2, 3]", "[1, 2, 3]");
  await page.locator(".picker label", { hasText: "q = 1" }).waitFor();
  assert.deepEqual(await page.locator("label:has(:checked)").allTextContents(), ["r = 3", "q = 3"]);
  assert.equal(await page.locator(".answer input").inputValue(), "7");
  assert.ok(await page.getByText("q * 1000 + n").isVisible());
});

test("a changed or deleted image is seen, whatever its name and after many requests", async (t) => {
  const name = "a&b [1] 100%#:.svg";
  const picture = (/** @type {number} */ width) => `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="9"/>`;
  const { page, edit, root } = await preview(t, { [`content/${name}`]: picture(11) });
  await page.evaluate(async () => {
    for (let count = 0; count < 260; count++) await (await fetch("/_mexbook/live.css")).text();
  });
  const hasWidth = (/** @type {number} */ width) =>
    page.waitForFunction((it) => document.querySelector("img")?.naturalWidth === it, width);
  edit("# Sums", `# Sums\n\n![A dot](${encodeURIComponent(name)})`);
  await hasWidth(11);
  writeFileSync(join(root, "content", name), picture(22));
  await hasWidth(22);
  rmSync(join(root, "content", name));
  await hasWidth(0);
});

test("the head and the links of headings follow the book", async (t) => {
  const { page, edit } = await preview(t, {
    "book.toml": '[book]\nlanguage = "en"\n',
    "content/page.md": "# T\n\nFirst words.\n\n## Old\n",
  });
  edit("First words.\n\n## Old", "Other words.\n\n## New");
  await page.locator('.section-link[href="#new"]').waitFor({ state: "attached" });
  assert.equal(await page.getAttribute("meta[name=description]", "content"), "Other words.");
  edit('"en"', '"ja"', "book.toml");
  await page.locator("html[lang=ja]").waitFor();
});

test("the tab follows a renamed chapter, and leaves the 404 page when its chapter comes", async (t) => {
  const { page, root } = await preview(t);
  renameSync(join(root, "content/page.md"), join(root, "content/新.md"));
  await page.waitForURL(/%E6%96%B0.html$/);
  await page.goto(new URL("later.html", page.url()).href);
  writeFileSync(join(root, "content/later.md"), "# Later\n");
  await page.locator("h1", { hasText: "Later" }).waitFor();
  assert.equal(await page.locator("base").count(), 0);
});

test("the tab still follows the book after the browser's Stop button", async (t) => {
  const { page, edit } = await preview(t);
  edit("shift = 100", "shift = 200");
  await page.getByText("The shift is 200.").waitFor();
  await page.evaluate(() => stop());
  edit("shift = 200", "shift = 300");
  await page.getByText("The shift is 300.").waitFor();
});

test("the bar shows a template that fails on another page, and a stopped server", async (t) => {
  const { page, server } = await preview(t, {
    "content/z.md": "# Last\n",
    "templates/parts/footer.html": '{% if page.title == "Last" %}{{ nothing.here }}{% endif %}',
  });
  const bar = page.locator(".mexbook-problems summary");
  await bar.getByText(/^1 error — templates\/parts\/footer.html:1/).waitFor();
  server.kill();
  await bar.getByText("The server has stopped").waitFor();
});
