// Turns the page with the left and right arrow keys, unless something else has a use for them.
{
  /** @type {Record<string, string | undefined>} */
  const RELATIONS = { ArrowLeft: "prev", ArrowRight: "next" };
  const CONTROLS = "table, audio, video, .reference-preview, main :is(button, [tabindex])";

  /**
   * A box that was clicked takes the arrow keys without taking the focus.
   * @type {Element | null}
   */
  let clicked = null;

  /** @param {Element | null} element */
  const takesArrows = (element) => {
    if (element?.closest(CONTROLS)) return true;
    for (let box = element; box && box !== document.body; box = box.parentElement) {
      const scrolls = /auto|scroll/.test(getComputedStyle(box).overflowX);
      if (scrolls && box.scrollWidth > box.clientWidth) return true;
    }
    return false;
  };

  document.addEventListener("pointerdown", (event) => {
    clicked = mexbook.within(event, "*");
  });

  // On the window, so that every handler on the document has had its turn.
  addEventListener("keydown", (event) => {
    const relation = RELATIONS[event.key];
    const isZoomed = (visualViewport?.scale ?? 1) > 1;
    if (!relation || event.shiftKey || isZoomed || !mexbook.isFree(event)) return;
    const holder = document.activeElement === document.body ? clicked : document.activeElement;
    const link = document.querySelector(`.pager [rel=${relation}]`);
    if (link instanceof HTMLAnchorElement && !takesArrows(holder)) link.click();
  });
}
