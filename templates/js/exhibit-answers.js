// Compares what the reader types in an answer box with the computed value, exactly.
{
  /** @typedef {[numerator: bigint, denominator: bigint]} Fraction */

  /**
   * Full-width and other variant characters as plain ones, in lower case, with single spaces.
   * @param {string} text
   */
  const plain = (text) => text.normalize("NFKC").toLowerCase().trim().replace(/\s+/g, " ");

  /**
   * Reads 1234, 1,234 or 1 234, with a decimal point or comma or without.
   * @param {string} text
   * @returns {Fraction | undefined}
   */
  const readDecimal = (text) => {
    const isGrouped = /^[1-9]\d{0,2}([, _]\d{3})+(\.\d*)?$/.test(text);
    const digits = isGrouped ? text.replace(/[, _]/g, "") : text;
    const [, whole = "", places = ""] = /^(\d*)(?:[.,](\d*))?$/.exec(digits) ?? [];
    if (!whole && !places) return undefined;
    return [BigInt(whole + places), 10n ** BigInt(places.length)];
  };

  /**
   * Reads a signed decimal, a fraction, or a mixed number such as 1 1/2 or 1½.
   * @param {string} typed
   * @returns {Fraction | undefined}
   */
  const readNumber = (typed) => {
    // Made plain, 2² would read as 22 and 1½ as 11/2.
    if (/[²³¹⁰-₉]/.test(typed)) return undefined;
    const text = plain(typed.replace(/[¼-¾⅐-⅞]/g, " $&"))
      .replace(/^[−‐–ー]/, "-")
      .replace(/ ?[⁄/÷] ?/g, "/")
      .replaceAll("。", ".")
      .replaceAll("、", ",");
    const parts = /^([-+]?) ?(?:(\d+) (?=\d+\/))?([^/]+)(?:\/([^/]+))?$/.exec(text);
    const [, sign, whole = "0", above = "", below = "1"] = parts ?? [];
    const [top, bottom] = [above, below].map(readDecimal);
    if (!top || !bottom || bottom[0] === 0n) return undefined;
    const denominator = top[1] * bottom[0];
    const numerator = BigInt(whole) * denominator + top[0] * bottom[1];
    return [sign === "-" ? -numerator : numerator, denominator];
  };

  /**
   * @param {DOMStringMap} expected
   * @param {string} typed
   */
  const judge = ({ number, text = "" }, typed) => {
    if (number === undefined) return plain(typed) === plain(text) ? "right" : "wrong";
    const given = readNumber(typed);
    if (!given) return "unread";
    const [numerator, denominator] = number.split("/").map(BigInt);
    return given[0] * denominator === numerator * given[1] ? "right" : "wrong";
  };

  /**
   * Gives a box its verdict, or takes the verdict away.
   * @param {HTMLElement | null} box
   * @param {boolean} isSubmitted
   */
  const mark = (box, isSubmitted) => {
    if (!box) return;
    const typed = box.querySelector("input")?.value ?? "";
    const verdict = isSubmitted && typed.trim() ? judge(box.dataset, typed) : "";
    box.dataset.readerVerdict = verdict;
    box.querySelector("output")?.replaceChildren(box.dataset[verdict] ?? "");
  };

  /** @param {Event} event */
  const boxOf = (event) => mexbook.within(event, ".block .answer");

  document.addEventListener("input", (event) => mark(boxOf(event), false));

  document.addEventListener("click", (event) => {
    if (mexbook.within(event, "button")) mark(boxOf(event), true);
  });

  // The preview may have changed the answer.
  document.addEventListener("mexbook:update", () => {
    for (const box of document.querySelectorAll(".block .answer")) {
      if (box instanceof HTMLElement) mark(box, Boolean(box.dataset.readerVerdict));
    }
  });

  // The Enter that ends Japanese input is not meant for the box.
  document.addEventListener("keydown", (event) => {
    if (event.key === "Enter" && !event.isComposing) mark(boxOf(event), true);
  });
}
