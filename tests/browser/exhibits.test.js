// What a reader can do with tables, charts, pickers, workings and answer boxes.

import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, build, overflow, violations, visit, writeBook } from "./harness.js";

/** @import { Page } from "playwright-core" */

/** @param {string[]} blocks */
const chapter = (...blocks) => `# Title\n\n${blocks.map((code) => `~~~calc\n${code}\n~~~\n\n`).join("")}`;

const MARKUP = "<img src=x onerror=alert(1)>";

const site = build(
  writeBook({
    "content/tables.md": chapter(
      "multiplication_table(nim_field(16))",
      "multiplication_table(GF(4))",
      "operation_table(0..39, 0..39, nim_sum)",
    ),
    "content/charts.md": chapter(
      'line_chart({"square": [(n, n^2) for n in 0..4], "third": [(n, n / 3) for n in 0..4]}, x_label="n")',
      "heatmap([[1, 2, 3], [4, 5, 6]])",
      `bar_chart({"${MARKUP}": 1})`,
    ),
    "content/bars.md": chapter('bar_chart({"low": 46 / 625, "tall": 1 / 3, "lower": 1 / 7})') + "Text.\n\n".repeat(60),
    "content/picker.md": chapter('#| vary: q in [2, 3, 5]\nf"cube {q^3}"\nanswer(q)'),
    "content/working.md": chapter("explain (1 + 2) * (3 + 4)"),
    "content/answers.md": chapter("answer(-3/2)", "answer(10^30 + 1)", 'answer("Nim 和")'),
    "content/awkward.md": chapter(
      "long = 'x' * 300\nlong\n2^2000\ntable([[long, 2^200]], header=[long, long])",
      "bar_chart({'とても長い名前' * 9: 10^15, long: -1})",
      "line_chart({long: [(10^14, 1), (10^14 + 3, 10^20)]}, x_label=long, y_label=long)",
      "grid([[n] * 40 for n in 0..19], colour=[[n] * 40 for n in 0..19])",
      "a, b = orthogonal_pair(5)\nbeside({long: a, 'both': overlay(a, b), 'sum': magic_from(a, b)}, between='→')",
      "show_cards(['KQJT98765432A' * 3])\nfamily('8T5X', 'quadruplet')",
      "check a ⊕ a == 0 for a in 0..7\nrefute a ⊕ a == a for a in 0..7\nexplain gcd(1071, 462)",
      "#| error: true\nGF(6)",
      `#| vary: word in [long, 'short']\nword`,
    ),
  }),
);

/** @param {Page} page */
const readout = async (page) => (await page.locator(".readout").innerText()).replace(/\s/g, " ");

/**
 * @param {Page} page
 * @param {string[]} keys
 */
async function press(page, ...keys) {
  for (const key of keys) await page.keyboard.press(key);
}

/**
 * @param {Page} page
 * @param {number} table
 * @param {number} row
 * @param {number} column
 */
const cell = (page, table, row, column) =>
  page.locator(".block tbody").nth(table).locator("tr").nth(row).locator("td").nth(column);

test("pointing at a cell lights its headers and states its fact", async (t) => {
  const page = await visit(t, site.url("tables.html"));
  await cell(page, 0, 6, 9).hover();
  assert.equal(await readout(page), "6 ⊗ 9 = 1");
  assert.deepEqual(await page.locator("th[data-reader-lit]").allInnerTexts(), ["9", "6"]);

  await cell(page, 1, 3, 2).hover();
  assert.equal(await readout(page), "(z + 1) × z = 1");
  await page.locator("h1").hover();
  assert.equal(await page.locator("[data-reader-lit]").count(), 0);
});

test("the arrow keys walk a large table under its sticky headers", async (t) => {
  const page = await visit(t, site.url("tables.html"));
  const box = page.locator(".scroller").nth(2);
  await box.focus();
  await press(page, ...Array(45).fill("ArrowDown"), ...Array(38).fill("ArrowRight"));
  assert.equal(await readout(page), "39 ⊕ 38 = 1");
  const frame = await box.boundingBox();
  const corner = await box.locator(".corner").boundingBox();
  assert.deepEqual([corner?.x, corner?.y], [frame?.x, frame?.y]);
  assert.ok(await box.evaluate((element) => element.scrollLeft > 0 && element.scrollTop > 0));
  await press(page, "Escape");
  assert.equal(await readout(page), "");
});

test("each edge of a large table fades only while more lies beyond it", async (t) => {
  const page = await visit(t, site.url("tables.html"));
  const box = page.locator(".scroller").nth(2);
  /** @param {string} lengths Of the fades to the right and below. */
  const fades = (lengths) =>
    page.waitForFunction((expected) => {
      const { maskImage } = getComputedStyle(document.querySelectorAll(".scroller")[2]);
      return (maskImage.match(/\d+px/g) ?? []).join(" ") === expected;
    }, lengths);
  await fades("48px 48px");
  await box.evaluate((it) => it.scrollTo(it.scrollWidth, 0));
  await fades("0px 48px");
  await box.evaluate((it) => it.scrollTo(it.scrollWidth, it.scrollHeight));
  await fades("");
});

test("all of a 16 by 16 table fits a phone, in square cells", async (t) => {
  const page = await visit(t, site.url("tables.html"), PHONE);
  const box = page.locator(".scroller").first();
  assert.equal(await box.evaluate((element) => element.scrollWidth - element.clientWidth), 0);
  const { width = 0, height = 9 } = (await cell(page, 0, 15, 15).boundingBox()) ?? {};
  assert.ok(Math.abs(width - height) < 1, `${width} by ${height}`);
});

test("a chart gives its values to the pointer and to the keyboard", async (t) => {
  const page = await visit(t, site.url("charts.html"));
  await page.locator(".plot .series-1 circle").nth(3).hover();
  assert.equal(await readout(page), "n: 3 square: 9");
  await page.locator(".plot").first().focus();
  await press(page, "ArrowRight", "ArrowDown");
  assert.equal(await readout(page), "n: 4 third: ≈ 1.33333");

  await page.locator(".heatmap .plot").hover({ position: { x: 5, y: 5 } });
  assert.equal(await readout(page), "(0, 0): 1");
  await page.locator(".heatmap .plot").focus();
  await press(page, "ArrowRight", "ArrowDown");
  assert.equal(await readout(page), "(1, 1): 5");

  await page.locator(".plot").last().hover();
  assert.ok((await readout(page)).includes(MARKUP));
  assert.equal(await page.locator("img").count(), 0);
});

test("a picker shows one case, even without scripts, and prints them all", async (t) => {
  const page = await visit(t, site.url("picker.html"), { javaScriptEnabled: false });
  const shown = () => page.locator(".string:visible").allInnerTexts();
  assert.deepEqual(await shown(), ["cube 8"]);
  await page.getByRole("radio", { name: "q = 5" }).check();
  assert.deepEqual(await shown(), ["cube 125"]);
  await press(page, "ArrowLeft");
  assert.deepEqual(await shown(), ["cube 27"]);
  await page.emulateMedia({ media: "print" });
  assert.deepEqual(await shown(), ["cube 8", "cube 27", "cube 125"]);
});

test("a working is revealed step by step, and is whole in print and without scripts", async (t) => {
  const page = await visit(t, site.url("working.html"));
  const shown = (view = page) => view.locator(".working ol > li:visible").count();
  const steps = await page.locator(".working ol > li").count();
  assert.ok(steps > 1);
  await page.getByRole("button", { name: "Next step" }).focus();
  for (let step = 1; step < steps; step += 1) {
    assert.equal(await shown(), step);
    assert.equal(await page.locator(".conclusion").isVisible(), false);
    await press(page, "Enter");
  }
  assert.equal(await page.locator(".conclusion").isVisible(), true);
  await press(page, "Enter");
  assert.equal(await shown(), 1, "the focus has passed to Start again");
  await page.emulateMedia({ media: "print" });
  assert.equal(await shown(), steps);

  const bare = await visit(t, site.url("working.html"), { javaScriptEnabled: false });
  assert.equal(await shown(bare), steps);
  assert.equal(await bare.locator(".stepper").isVisible(), false);
});

test("an answer box takes any spelling of the value, and no other value", async (t) => {
  const page = await visit(t, site.url("answers.html"));
  const verdicts = [
    {
      Correct: ["-3/2", "−６／４", " -1.50 ", "-1,5", "-1 1/2", "-1½", "ー１。５", "-1,500/1,000"],
      "Not yet": ["3/2", "-1.5000000000000000001", "-1,500"],
      Type: ["-3/0", "x", "-", "-3/2/1", "2²", MARKUP],
    },
    { Correct: [`1${",000".repeat(9)},001`], "Not yet": [`1${"0".repeat(30)}`] },
    { Correct: ["ＮＩＭ　和"], "Not yet": ["nim"] },
  ];
  for (const [index, spellings] of verdicts.entries()) {
    const box = page.locator(".answer").nth(index);
    for (const [verdict, list] of Object.entries(spellings)) {
      for (const typed of list) {
        await box.getByLabel("Your answer").fill(typed);
        await press(page, "Enter");
        assert.ok((await box.locator("output").innerText()).startsWith(verdict), typed);
      }
    }
  }
});

test("Enter in an answer box inside a picker stays on the page", async (t) => {
  const page = await visit(t, site.url("picker.html"));
  await page.locator(".answer input:visible").fill("2");
  await press(page, "Enter");
  assert.equal(await page.locator(".answer output").first().innerText(), "Correct.");
  assert.equal(page.url(), site.url("picker.html"));
});

for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
  test(`awkward exhibits fit a phone and are accessible in ${colorScheme}`, async (t) => {
    const page = await visit(t, site.url("awkward.html"), { ...PHONE, colorScheme });
    for (const summary of await page.locator(".block summary").all()) await summary.click();
    assert.equal(await overflow(page), 0);
    assert.deepEqual(await violations(page), []);
  });
}

test("anywhere on a bar reads out that bar in decimals, and never over the top bar", async (t) => {
  const page = await visit(t, site.url("bars.html"), PHONE);
  const { x = 0, y = 0, width = 0, height = 0 } = (await page.locator(".plot").boundingBox()) ?? {};
  const readout = page.locator(".readout");
  await page.mouse.move(x + 0.2 * width, y + 0.1 * height);
  assert.equal(await readout.textContent(), "category: low\nvalue: 0.0736");
  await page.mouse.move(x + 0.58 * width, y + 0.62 * height);
  assert.equal(await readout.textContent(), "category: tall\nvalue: ≈ 0.333333");
  await page.evaluate((top) => scrollTo(0, top), y + height);
  await page.locator(".readout:empty").waitFor({ state: "attached" });
});
