// On arriving from a search, lights up its words until a click, and brings the first into view.
{
  const MOST_LIT = 500;
  const typed = new URLSearchParams(location.search).get("find");
  const main = document.querySelector("main");

  /**
   * @param {Element} text
   * @param {MexbookQuery} query
   */
  const rangesIn = (text, query) => {
    const ranges = [];
    const walker = document.createTreeWalker(text, NodeFilter.SHOW_TEXT);
    for (let node; ranges.length < MOST_LIT && (node = walker.nextNode()); ) {
      if (node.parentElement?.closest("math, pre, svg")) continue;
      for (const [start, end] of query.spans(node.nodeValue ?? "")) {
        const range = new Range();
        range.setStart(node, start);
        range.setEnd(node, end);
        ranges.push(range);
      }
    }
    return ranges;
  };

  /** @param {Node} node */
  const unfold = (node) => {
    for (let parent = node.parentElement; parent; parent = parent.parentElement) {
      if (parent instanceof HTMLDetailsElement) parent.open = true;
    }
  };

  if (typed && main) {
    const ranges = rangesIn(main, new MexbookQuery(typed));
    CSS.highlights?.set("found", new Highlight(...ranges));
    addEventListener("click", () => CSS.highlights?.delete("found"), { once: true });
    history.replaceState(history.state, "", location.pathname + location.hash);

    const section = mexbook.target(location.hash) ?? main;
    const first = ranges.find((range) => range.comparePoint(section, 0) <= 0);
    // By then the browser has made its own jump to the section.
    addEventListener("load", () => {
      if (!first) return;
      unfold(first.startContainer);
      const { top, bottom } = first.getBoundingClientRect();
      if (bottom > innerHeight) scrollBy(0, top - innerHeight / 3);
    });
  }
}
