// Search, from files on disk.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { build, repository, search, violations, visit } from "./harness.js";

const site = build(join(repository, "tests/browser/sample"));

test("the data loads on first use, and only once", async (t) => {
  const page = await visit(t, site.url("odd.html"));
  const data = page.locator('script[src$="search.js"]');
  assert.equal(await data.count(), 0);
  await search(page, "pebble");
  await search(page, "cube");
  assert.equal(await data.count(), 1);
});

test("titles rank above headings, and headings above text", async (t) => {
  const page = await visit(t, site.url("index.html"));
  const names = async (/** @type {string} */ typed) =>
    (await search(page, typed)).locator("b").allTextContents();
  assert.deepEqual((await names("odd")).slice(0, 2).sort(), ["Odd numbers", "Odds and ends"]);
  assert.equal((await names("table"))[0], "A table");
});

test("English is matched from the start of a word, in any case, width or accent", async (t) => {
  const page = await visit(t, site.url("more/cubes.html"));
  for (const [typed, marks] of Object.entries({
    NICOMACHUS: ["Nicomachus"],
    ｓｕｎｄｉａｌ: ["sundial"],
    erdos: ["Erdős"],
    sundials: ["sundial"],
    telesc: ["telesc"],
    nimum: [],
    "sundial nicomachus": [],
    '"running totals"': ["Running totals"],
    '"totals running"': [],
  })) {
    const results = await search(page, typed);
    assert.deepEqual(await results.locator("mark").allTextContents(), marks, typed);
  }
});

test("Japanese is matched anywhere, in either kana and either width", async (t) => {
  const page = await visit(t, site.url("ja/index.html"));
  for (const [typed, mark] of Object.entries({
    方陣: "方陣",
    ぐのもん: "グノモン",
    ｸﾞﾉﾓﾝ: "グノモン",
    "3次": "３次",
    pc: "ＰＣ",
  })) {
    const results = await search(page, typed);
    assert.equal(await results.locator("mark").first().textContent(), mark, typed);
  }
});

test("neither the query nor the book's text becomes markup", async (t) => {
  const page = await visit(t, site.url("index.html"));
  for (const typed of ["<img src=x onerror=alert(1)>", "<script>alert(2)</script>"]) {
    const results = await search(page, typed);
    assert.ok((await results.first().textContent())?.includes(typed));
    assert.equal(await page.locator("dialog :is(img, script)").count(), 0);
  }
  assert.equal(await (await search(page, "(.*[\\")).count(), 0);
});

test("the keyboard reaches a result, which opens at its words even inside a fold", async (t) => {
  const page = await visit(t, site.url("more/cubes.html"));
  await search(page, "pronic");
  assert.deepEqual(await violations(page), []);
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("Enter");
  await page.waitForURL(site.url("odd.html#exercises"));
  await page.getByText("pronic").waitFor();
  const lit = await page.evaluate(() => [...(CSS.highlights.get("found") ?? [])].map(String));
  assert.deepEqual(lit, ["pronic"]);
});
