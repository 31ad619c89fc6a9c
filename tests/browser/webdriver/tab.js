// A browser's one tab, worked with real keys and a real pointer.

import assert from "node:assert/strict";

import { eventually } from "./launch.js";

/** @import { Send } from "./launch.js" */

/** @type {Record<string, string | undefined>} WebDriver's codes for keys that are no characters. */
const KEYS = { Tab: "\ue004", Enter: "\ue006", End: "\ue010" };

export class Tab {
  /** @param {Send} send */
  constructor(send) {
    this.send = send;
  }

  /** @param {string} url */
  async open(url) {
    await this.send("Navigate", { url });
    await this.run(() => document.fonts.ready.then(() => {}));
  }

  /**
   * Calls a function in the page.
   * @template {unknown[]} Arguments
   * @template Result
   * @param {(...args: Arguments) => Result} action
   * @param {Arguments} args
   * @returns {Promise<Awaited<Result>>}
   */
  run(action, ...args) {
    // Firefox runs a script apart from the page's own, unless the page's `eval` is given it.
    const source = `(${action})(...${JSON.stringify(args)})`;
    return this.send("ExecuteScript", { script: "return window.eval(arguments[0])", args: [source] });
  }

  /**
   * The text of each element that matches and is shown, with plain spaces.
   * @param {string} selector
   */
  texts(selector) {
    return this.run((selector) => {
      const shown = [...document.querySelectorAll(selector)].filter((it) => it.checkVisibility());
      return shown.map((it) => it.textContent.replace(/\s+/g, " ").trim());
    }, selector);
  }

  /**
   * Waits until such an element shows such a text.
   * @param {string} selector
   * @param {RegExp} pattern
   */
  shows(selector, pattern = /^/) {
    return eventually(async () => {
      const texts = await this.texts(selector);
      assert.ok(texts.some((text) => pattern.test(text)), `${selector} shows ${JSON.stringify(texts)}, not ${pattern}`);
    });
  }

  /**
   * Moves the pointer to the first such element that shows such a text, once nothing covers it.
   * @param {string} selector
   * @param {RegExp} pattern
   */
  async hover(selector, pattern = /^/) {
    /** @type {(selector: string, source: string) => { x: number, y: number }} */
    const locate = (selector, source) => {
      const all = [...document.querySelectorAll(selector)];
      const element = all.find((it) => it.checkVisibility() && new RegExp(source).test(it.textContent.trim()));
      if (!element) throw new Error(`no ${selector} shows /${source}/`);
      element.scrollIntoView({ block: "center", inline: "nearest", behavior: "instant" });
      const [{ left, top, width, height }] = element.getClientRects();
      const [x, y] = [left + width / 2, top + height / 2].map(Math.round);
      if (!element.contains(document.elementFromPoint(x, y))) throw new Error(`${selector} is covered`);
      return { x, y };
    };
    const place = await eventually(() => this.run(locate, selector, pattern.source));
    await this.#act("pointer", [{ type: "pointerMove", duration: 0, ...place }]);
  }

  /**
   * @param {string} selector
   * @param {RegExp} [pattern]
   */
  async click(selector, pattern) {
    await this.hover(selector, pattern);
    await this.#act("pointer", ["pointerDown", "pointerUp"].map((type) => ({ type, button: 0 })));
  }

  /** @param {string[]} keys Characters, or names such as `Enter`. */
  async press(...keys) {
    const strokes = keys.flatMap((key) => ["keyDown", "keyUp"].map((type) => ({ type, value: KEYS[key] ?? key })));
    await this.#act("key", strokes);
  }

  /**
   * Replaces all the text of a field at once, as pasting does.
   * @param {string} selector
   * @param {string} text
   */
  async fill(selector, text) {
    await this.shows(selector);
    await this.run(
      (selector, text) => {
        const field = /** @type {HTMLInputElement} */ (document.querySelector(selector));
        field.focus();
        field.select();
        document.execCommand("insertText", false, text);
      },
      selector,
      text,
    );
  }

  /**
   * @param {"key" | "pointer"} type
   * @param {object[]} actions
   */
  #act(type, actions) {
    return this.send("PerformActions", { actions: [{ type, id: type, actions }] });
  }
}
