// Keeps a page that `mexbook serve` shows in step with the book. No built site holds this script.

/* global MexbookBlocks, MexbookPatcher */

/**
 * @typedef {object} News What the server says of its latest preview.
 * @property {number} version
 * @property {number} theme The version at which the theme last changed.
 * @property {Record<string, number>} assets The version at which each copied file last changed.
 * @property {[line: string, report: string][]} problems The first few errors, then warnings.
 * @property {number} errors
 * @property {number} warnings
 */

{
  const HIGHLIGHT_MILLISECONDS = 1600;
  const RETRY_MILLISECONDS = 1000;

  /** The smallest things that are highlighted as a whole. */
  const VALUE = "svg, td, th, .katex, .value";

  const script = /** @type {HTMLScriptElement} */ (document.currentScript);
  const newsAddress = script.dataset.news ?? "";
  let version = Number(script.dataset.version);

  const problems = document.createElement("details");
  problems.className = "mexbook-problems";

  /**
   * A page's base, script and style sheet tags. If they change, the page must be reloaded.
   * @param {Document} page
   */
  const scriptsAndStyles = (page) => {
    const parts = page.querySelectorAll("base, script:not([data-news]), link[rel=stylesheet]");
    return [...parts].map((part) => part.outerHTML).join();
  };

  const firstScriptsAndStyles = scriptsAndStyles(document);
  // This script runs before the theme's, so the page is still as it was served.
  const [head, body] = [document.head, document.body].map((part) => new MexbookPatcher(part));
  const blocks = new MexbookBlocks();

  /** @type {Set<string>} The files that the page has asked for. The browser lists only the first 250. */
  const loaded = new Set();
  new PerformanceObserver((entries) => {
    for (const { name } of entries.getEntries()) {
      // A stray % in a name is no escape.
      const path = new URL(name).pathname.slice(1).replace(/%(?![\da-f]{2})/gi, "%25");
      loaded.add(new URLSearchParams(`=${path.replace(/[+&]/g, encodeURIComponent)}`).get("")?.normalize() ?? "");
    }
  }).observe({ type: "resource", buffered: true });

  /** @param {News} news */
  const needsReload = (news) =>
    news.theme > version ||
    Object.entries(news.assets).some(([path, changed]) => changed > version && loaded.has(path));

  /** @param {Set<Node>} nodes */
  const highlight = (nodes) => {
    /** @type {Set<Element>} */
    const highlighted = new Set();
    for (const node of nodes) {
      const element = node instanceof Element ? node : node.parentElement;
      if (!element?.closest("main") || element.closest("pre, figcaption")) continue;
      const value = element.closest(".katex") ?? element.closest(VALUE);
      if (value || element.closest(".block")) highlighted.add(value ?? element);
    }
    for (const element of highlighted) element.toggleAttribute("data-changed", true);
    const clear = () => highlighted.forEach((element) => element.removeAttribute("data-changed"));
    setTimeout(clear, HIGHLIGHT_MILLISECONDS);
  };

  /**
   * @param {string} headline
   * @param {string} text
   * @param {boolean} isGrave
   */
  const showBar = (headline, text, isGrave) => {
    const [summary, details] = [document.createElement("summary"), document.createElement("pre")];
    summary.textContent = headline;
    details.textContent = text;
    details.tabIndex = 0;
    problems.classList.toggle("grave", isGrave);
    problems.replaceChildren(summary, details);
    document.body.append(problems);
  };

  /** @param {News} news */
  const showProblems = ({ problems: listed, errors, warnings }) => {
    if (listed.length === 0) return problems.remove();
    const counts = Object.entries({ error: errors, warning: warnings })
      .filter(([, count]) => count > 0)
      .map(([noun, count]) => `${count} ${noun}${count > 1 ? "s" : ""}`);
    showBar(`${counts.join(", ")} — ${listed[0][0]}`, listed.map(([, report]) => report).join("\n\n"), errors > 0);
  };

  /** @param {News} news */
  const update = async (news) => {
    showProblems(news);
    if (news.version <= version) return;
    // The reader's engine patches the page too, and holds the chapter as it was.
    if (needsReload(news) || document.documentElement.dataset.readerEngine) return location.reload();
    const response = await fetch(location.href);
    if (response.redirected) return location.replace(response.url + location.hash);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    version = news.version;
    // The theme's scripts keep words and addresses of the page's language.
    const isSameFrame = page.documentElement.lang === document.documentElement.lang;
    if (!isSameFrame || scriptsAndStyles(page) !== firstScriptsAndStyles) return location.reload();
    head.apply(page.head);
    highlight(blocks.keepThrough(() => body.apply(page.body)));
    document.dispatchEvent(new Event("mexbook:update"));
  };

  /** @type {EventSource | undefined} */
  let source;
  let retry = 0;
  let lastUpdate = Promise.resolve();

  // A browser allows six connections to a host, so only a page in view holds one.
  const listenIfVisible = () => {
    source?.close();
    clearTimeout(retry);
    if (document.hidden) return;
    let hasHeard = false;
    source = new EventSource(newsAddress);
    source.addEventListener("message", ({ data }) => {
      hasHeard = true;
      lastUpdate = lastUpdate.then(() => update(JSON.parse(data))).catch(console.warn);
    });
    // Left to itself, Firefox waits ever longer to try again, and a source that the browser's Stop
    // button has cut off never does. So only a new connection that fails shows that the server is gone.
    source.addEventListener("error", () => {
      source?.close();
      retry = setTimeout(listenIfVisible, RETRY_MILLISECONDS);
      if (hasHeard) return;
      showBar("The server has stopped", "Run `mexbook serve` again, and this page will follow.", true);
    });
  };
  document.addEventListener("visibilitychange", listenIfVisible);
  listenIfVisible();
}
