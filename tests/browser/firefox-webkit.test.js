// A reader's and an author's main ways through a book, in Firefox and in WebKitGTK.
// The other test files go into detail, in Chromium.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, afterEach, before, describe, test } from "node:test";
import { pathToFileURL } from "node:url";

import { binary, build, host, writeBook } from "./harness.js";
import { BROWSERS, Programs, eventually, freePort } from "./webdriver/launch.js";
import { Tab } from "./webdriver/tab.js";

/** @param {string[]} codes */
const blocks = (...codes) => codes.map((code) => `~~~calc\n${code}\n~~~\n\n`).join("");

const WORK = `# Work\n\n> [!solution]\n> Forty-two.\n\n${blocks("answer(42)", "multiplication_table(nim_field(16))")}`;

const site = build(
  writeBook({
    "book.toml": "[output.html]\nlive = true",
    "content/index.md": "# Start\n\nSee @thm-odd.\n",
    "content/odd.md": "# Odd\n\n> [!theorem] {#thm-odd}\n> Each gnomon, or 曲尺, adds $2n + 1$.\n",
    "content/work.md": WORK,
    "content/edit.md": `# Edit\n\n${blocks("size = 4\nmultiplication_table(nim_field(size))")}It has \`{calc} size^2\` cells.\n`,
    "content/controls.md":
      `# Controls\n\n${blocks("n = slider(2, 30, value=5)")}Twice that is \`{calc} 2 * n\`.\n\n` +
      blocks("game(5, lambda n: [n - k for k in 1..3 if k <= n])", "x = polygen(QQ)\nanswer(x^2 - 1)"),
    "content/shapes.md":
      `# Shapes\n\n$$${"a + ".repeat(40)}a$$\n\n` +
      blocks("operation_table(0..39, 0..39, nim_sum)", "multiplication_table(nim_field(16))") +
      blocks('grid([["●"] * h for h in 3..5])', "side = 3", "show side^2"),
  }),
);

// WebDriver does not report a page's errors, so the page notes them itself.
const script = join(site.folder, "_mexbook/book.js");
const noteErrors = `window.errors = [];
addEventListener("error", (event) => errors.push(event.message));
addEventListener("unhandledrejection", (event) => errors.push(String(event.reason)));\n`;
writeFileSync(script, noteErrors + readFileSync(script, "utf8"));

// Neither browser lets its window be as narrow as a phone.
writeFileSync(join(site.folder, "phone.html"), '<iframe src="shapes.html" width="390" height="600"></iframe>');

const hosted = await host(site.folder, "/a/");
const ORIGINS = { "from a file": site.url(""), "over HTTP": hosted };

/** How the page in the phone's frame is laid out. */
async function phoneLayout() {
  const page = frames[0].document;
  page.documentElement.style.scrollbarWidth = "none";
  await page.fonts.ready;
  const all = (/** @type {string} */ selector) => [...page.querySelectorAll(selector)];
  const boxes = all(".katex-display, .scroller").slice(0, 4);
  const [edit, download] = [".edit-button", ".download-button"].map((it) => all(it)[0].getBoundingClientRect());
  return {
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    scrolls: boxes.map((box) => box.scrollWidth > box.clientWidth),
    fades: boxes.map((box) => / [1-9][\d.]*px/.test(getComputedStyle(box).maskImage)),
    areButtonsApart: edit.right <= download.left,
    nameLine: getComputedStyle(all(".katex a")[0]).textDecorationStyle,
  };
}

for (const [name, launch] of Object.entries(BROWSERS)) {
  describe(name, () => {
    const programs = new Programs(writeBook({}));
    /** @type {Tab} */
    let tab;
    before(async () => void (tab = new Tab(await launch(programs))));
    after(() => programs.end());
    afterEach(async () => assert.deepEqual(await tab.run(() => Reflect.get(window, "errors") ?? []), []));

    /** The bar's buttons move until the engine has finished. */
    const reset = async () => {
      await tab.shows("main[aria-busy=false]");
      await tab.click(".live-bar button", /Reset/);
    };

    for (const [origin, base] of Object.entries(ORIGINS)) {
      test(`a reference, a search and the choice of colours reach another chapter, ${origin}`, async () => {
        await tab.open(`${base}index.html`);
        await tab.click(".colours-button");
        await tab.hover("a.reference");
        await tab.shows(".reference-preview", /Each gnomon/);
        await tab.press("/");
        await tab.fill(".search-dialog input", "曲尺");
        await tab.shows(".search-dialog mark", /曲尺/);
        await tab.press("Enter");
        await tab.shows("h1", /Odd/);
        await eventually(async () => assert.equal(await tab.run(() => CSS.highlights.get("found")?.size), 1));
        assert.equal(await tab.run(() => document.documentElement.dataset.colours), "dark");
      });

      test(`a table is read out, and an answer and a fold outlast a reload and Back, ${origin}`, async () => {
        await tab.open(`${base}work.html`);
        await tab.click("tbody tr:nth-child(7) td:nth-of-type(10)");
        await tab.shows(".readout", /^6 ⊗ 9 = 1$/);
        await tab.click(".solution summary");
        await tab.click(".answer input");
        await tab.press(..."42", "Enter");
        const isKept = async () => {
          await tab.shows(".answer output", /Correct/);
          await tab.shows(".solution p", /Forty-two/);
        };
        await isKept();
        await tab.send("Refresh");
        await isKept();
        await tab.open(`${base}odd.html`);
        await tab.send("Back");
        await isKept();
      });

      test(`the page follows an edit, through a reload and until Reset, ${origin}`, async () => {
        await tab.open(`${base}edit.html`);
        await tab.click(".edit-button");
        await tab.fill("textarea", "size = ");
        await tab.press(..."nim_su", "Tab", ..."1, 2)");
        await tab.shows("p .value", /^9$/);
        await tab.send("Refresh");
        await tab.shows("p .value", /^9$/);
        await reset();
        await tab.shows("p .value", /^16$/);
      });
    }

    test("a slider, a game and an answer that is marked by value", async () => {
      await tab.open(site.url("controls.html"));
      await tab.click("input[type=range]");
      await tab.shows("p .value", /^32$/);
      await tab.press("End");
      await tab.shows("p .value", /^60$/);
      await tab.click(".game .moves button", /^4$/);
      await tab.click(".game .moves button", /^0$/);
      await tab.shows(".game", /You win!/);
      await tab.fill(".answer input", "(x+1)(x-1)");
      await tab.press("Enter");
      await tab.shows(".answer output", /Correct/);
      await reset();
      await tab.shows("p .value", /^10$/);
      assert.equal(await tab.run(() => document.querySelector("main")?.querySelector("input")?.value), "3");
    });

    test("on a phone, only a long formula and a large table scroll, and their edges fade", async () => {
      await tab.open(`${hosted}phone.html`);
      const wide = [true, true, false, false];
      const expected = { overflow: 0, scrolls: wide, fades: wide, areButtonsApart: true, nameLine: "dotted" };
      await eventually(async () => assert.deepEqual(await tab.run(phoneLayout), expected));
    });

    test("an exported article has its fonts, and marks an answer", async () => {
      const root = writeBook({ "post.md": WORK });
      const run = spawnSync(binary, ["export", "post.md", "-o", "post.html"], { cwd: root, encoding: "utf8" });
      assert.equal(run.status, 0, run.stderr);
      await tab.open(pathToFileURL(join(root, "post.html")).href);
      const states = await tab.run(() => [...document.fonts].map((face) => face.status));
      assert.ok(states.includes("loaded") && !states.includes("error"), states.join());
      await tab.fill(".answer input", "42");
      await tab.press("Enter");
      await tab.shows(".answer output", /Correct/);
    });

    test("the preview follows a save, says that its server has stopped, and follows the next", async (t) => {
      const root = writeBook({ "content/page.md": WORK });
      const save = (/** @type {string} */ words) => writeFileSync(join(root, "content/page.md"), WORK.replace("Forty-two", words));
      const port = await freePort();
      const url = `http://127.0.0.1:${port}/page.html`;
      const serve = () => {
        const server = spawn(binary, ["serve", root, "-p", `${port}`], { stdio: "ignore" });
        t.after(() => server.kill());
        return server;
      };

      const first = serve();
      await eventually(async () => assert.ok((await fetch(url)).ok));
      await tab.open(url);
      await tab.click(".solution summary");
      // A reload would lose this.
      await tab.run(() => (document.documentElement.dataset.visit = "first"));
      save("Six sevens");
      await tab.shows(".solution p", /Six sevens/);
      assert.equal(await tab.run(() => document.documentElement.dataset.visit), "first");

      first.kill();
      await once(first, "exit");
      await tab.shows(".mexbook-problems", /The server has stopped/);
      save("Seven sixes");
      serve();
      await tab.shows(".solution p", /Seven sixes/);
      assert.deepEqual(await tab.texts(".mexbook-problems"), []);
    });

    test("the engine outlives an overflow and an endless loop", async () => {
      await tab.open(site.url("edit.html"));
      await tab.click(".edit-button");
      await tab.fill("textarea", "f(n) = 0 if n == 0 else max([n - 1], key=f)\nsize = f(9000)");
      await tab.shows(".live-bar", /too deep/);
      await tab.fill("textarea", "size = 1\nwhile true: size = 1 - size");
      await tab.click(".live-bar button", /Stop/);
      await tab.shows(".live-bar", /Stopped/);
      await tab.fill("textarea", "f(n) = 2 if n == 0 else f(n - 1)\nsize = f(9000)");
      await tab.shows("p .value", /^4$/);
    });
  });
}
