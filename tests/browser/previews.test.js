// The preview behind a reference.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import { PHONE, build, host, overflow, repository, violations, visit } from "./harness.js";

const site = build(join(repository, "tests/browser/sample"));

test("hovering shows the theorem, equation, table or footnote", async (t) => {
  const page = await visit(t, site.url("odd.html"));
  const preview = page.getByRole("tooltip");
  for (const [link, shown] of [
    ['a[href$="#thm-odd"]', "text=Sum of odd numbers"],
    ['a[href$="#eq-odd"]', "math[display=block]"],
    ['a[href$="#tbl-odd"]', "table"],
    [".footnote-mark a", "text=sundial"],
  ]) {
    await page.locator(`main ${link}`).first().hover();
    await preview.locator(shown).waitFor({ state: "attached" });
    assert.equal(await preview.locator("[id]").count(), 0);
    await page.mouse.move(0, 0);
    await preview.waitFor({ state: "detached" });
  }
});

test("focus shows it, within a phone's width, and Escape puts it away", async (t) => {
  const page = await visit(t, site.url("odd.html"), PHONE);
  await page.locator("a.reference").first().focus();
  await page.getByRole("tooltip").waitFor();
  assert.equal(await overflow(page), 0);
  assert.deepEqual(await violations(page), []);
  await page.keyboard.press("Escape");
  assert.equal(await page.getByRole("tooltip").count(), 0);
});

test("it reaches into another chapter, from a file and from a server", async (t) => {
  const hosted = await host(site.folder, "/under/a/path/");
  for (const url of [site.url("more/cubes.html"), `${hosted}more/cubes.html`]) {
    const page = await visit(t, url);
    await page.locator("a.reference").first().focus();
    await page.getByRole("tooltip").getByText("Sum of odd numbers").waitFor();
    assert.equal(await page.locator("main .theorem, iframe").count(), 0);
  }
});
