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

test("the engine draws every block, value and formula of both editions as the build did", async (t) => {
  const page = await visit(t, site.url("index.html"));
  await page.addScriptTag({ url: site.url("_mexbook/live/engine.js") });
  const scripts = files.filter((file) => file.endsWith(".html.js"));
  let compared = 0;
  for (const script of scripts) {
    await page.addScriptTag({ url: site.url(script) });
    /** @type {{ part: number, html: string | null, report: string }[]} */
    const updates = await page.evaluate("mexbook.drawEverything(mexbook.liveChapter)");
    const path = script.slice("_mexbook/live/".length, -".js".length);
    const built = readFileSync(join(site.folder, path), "utf8");
    const parts = new Set([...built.matchAll(/ data-part="(\d+)"/g)].map((match) => Number(match[1])));
    for (const { part, html, report } of updates) {
      assert.ok(html !== null, `${path}: ${report}`);
      const rest = built.slice(built.indexOf(` data-part="${part}"`));
      assert.ok(!html || rest.includes(html), `${path}, part ${part}: ${html.slice(0, 300)}`);
      if (parts.delete(part)) compared++;
    }
    assert.deepEqual([...parts], [], `${path} has parts that the engine did not draw`);
  }
  t.diagnostic(`${compared} parts of ${scripts.length} pages`);
  assert.ok(compared > 400);
});

test("in the margins, Edit and Code cover neither each other nor a wide table", async (t) => {
  for (const path of ["nimbers/multiplication.html", "ja/primes/daifugo.html"]) {
    const page = await visit(t, site.url(path));
    await overflow(page);
    const { words, clashes } = await page.evaluate(() => {
      const shown = (/** @type {string} */ selector) => [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
      const words = shown(".edit-button, .listing > summary");
      const others = [...words, ...shown(".download-button, .scroller > *")];
      const clashes = words.filter((word) =>
        others.some((other) => {
          const [a, b] = [word, other].map((it) => it.getBoundingClientRect());
          return word !== other && a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
        }),
      );
      return { words: words.length, clashes: clashes.length };
    });
    assert.ok(words > 10);
    assert.equal(clashes, 0, path);
  }
});

test("on a phone, the names under the chart of main effects stand apart", async (t) => {
  const page = await visit(t, site.url("designs/tea.html"), PHONE);
  await overflow(page);
  const boxes = await page.locator("#fig-main-effects .ticks.beneath > span").evaluateAll((names) =>
    names.map((name) => name.getBoundingClientRect().toJSON()),
  );
  assert.equal(boxes.length, 12);
  // They stand in two rows.
  for (const [index, { left }] of boxes.slice(2).entries()) assert.ok(left - boxes[index].right >= 5);
});

test("the engine is under 2 MB gzipped", (t) => {
  const size = gzipSync(readFileSync(join(site.folder, "_mexbook/live/engine.js"))).length;
  t.diagnostic(`${size} bytes`);
  assert.ok(size <= 2_000_000);
});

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

test("the style sheet and the script are under 50 KB gzipped", (t) => {
  const ours = files.filter((file) => /book\.(css|js)$/.test(file));
  assert.equal(ours.length, 2);
  const texts = ours.map((file) => readFileSync(join(site.folder, file)));
  const [style, script] = texts.map((text) => gzipSync(text).length);
  t.diagnostic(`${style} + ${script} bytes`);
  assert.ok(style + script < 50_000);
});
