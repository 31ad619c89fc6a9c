// Marks each table or formula that has more beyond its edge, so that the style sheet fades that edge.
// CSS alone could do this by scroll timelines, which Firefox lacks.
{
  const BOXES = ".scroller, .katex-display, .maths-wide";
  /** Lengths are rounded, so a box that is scrolled to its end may seem this many pixels short. */
  const ROUNDING = 1.5;

  /** @param {Element[]} boxes */
  const mark = (boxes) => {
    // All is measured before anything changes, so that the page is laid out once.
    const measured = boxes.map((box) => ({
      box,
      across: box.scrollWidth - box.clientWidth - box.scrollLeft,
      down: box.scrollHeight - box.clientHeight - box.scrollTop,
    }));
    for (const { box, across, down } of measured) {
      box.toggleAttribute("data-reader-more-across", across > ROUNDING);
      box.toggleAttribute("data-reader-more-down", down > ROUNDING);
    }
  };

  // It reports each box at first, and again when the window changes.
  const sizes = new ResizeObserver((entries) => mark(entries.map(({ target }) => target)));
  // Only boxes near the window are measured. WebKit may lay out the whole page again for each one.
  const nearby = new IntersectionObserver(
    (entries) => entries.forEach((it) => (it.isIntersecting ? sizes.observe(it.target) : sizes.unobserve(it.target))),
    { root: document, rootMargin: "100%" },
  );
  const watch = () => {
    sizes.disconnect();
    nearby.disconnect();
    for (const box of document.querySelectorAll(BOXES)) nearby.observe(box);
  };

  mexbook.onText(watch);
  document.addEventListener("mexbook:recomputed", watch);
  document.fonts.addEventListener("loadingdone", watch);
  // The preview of a reference is added to the body.
  new MutationObserver(watch).observe(document.body, { childList: true });
  addEventListener("scroll", ({ target }) => target instanceof Element && target.matches(BOXES) && mark([target]), true);
}
