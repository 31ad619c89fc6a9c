// The book in this repository: every page of both editions.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { PHONE, build, overflow, repository, search, violations, visit } from "./harness.js";

const site = build(repository);
const files = readdirSync(site.folder, { recursive: true, encoding: "utf8" }).sort();

for (const path of files.filter((file) => file.endsWith(".html"))) {
  test(`${path} fits a phone, and passes axe-core in light and dark`, async (t) => {
    const page = await visit(t, site.url(path), PHONE);
    assert.equal(await overflow(page), 0);
    await page.evaluate(() => {
      // The print view repeats every chapter, so from here on only their openings are examined.
      for (const chapter of document.querySelectorAll(".print-page article")) {
        chapter.replaceChildren(...chapter.querySelectorAll(".chapter-opening, h1"));
      }
      for (const fold of document.querySelectorAll("details")) fold.open = true;
    });
    assert.equal(await overflow(page), 0, "with every fold open");

    // axe-core takes minutes over the thousands of cells behind a heat map, which are all alike.
    await page.evaluate(() => {
      for (const table of document.querySelectorAll("table")) {
        if (table.querySelectorAll("td").length < 1000) continue;
        for (const row of [...table.rows].slice(3)) row.remove();
      }
    });
    assert.deepEqual(await violations(page), []);

    // Only contrast depends on the colours. The wide window shows the navigation too.
    await page.emulateMedia({ colorScheme: "dark" });
    await page.setViewportSize({ width: 1280, height: 800 });
    assert.deepEqual(await violations(page, ["color-contrast", "link-in-text-block"]), []);
  });
}

for (const [path, word] of [
  ["index.html", "quadruplet"],
  ["ja/index.html", "魔方陣"],
]) {
  test(`search finds ${word} from a file`, async (t) => {
    const page = await visit(t, site.url(path));
    const results = await search(page, word);
    assert.equal((await results.locator("mark").first().textContent())?.toLowerCase(), word);
    await page.keyboard.press("Enter");
    await page.waitForURL((url) => url.href !== site.url(path));
    assert.ok((await page.locator("main").textContent())?.toLowerCase().includes(word));
  });
}

test("the style sheet and the script are under 40 KB gzipped", (t) => {
  const ours = files.filter((file) => /book\.(css|js)$/.test(file));
  assert.equal(ours.length, 2);
  const texts = ours.map((file) => readFileSync(join(site.folder, file)));
  const [style, script] = texts.map((text) => gzipSync(text).length);
  t.diagnostic(`${style} + ${script} bytes`);
  assert.ok(style + script < 40_000);
});
