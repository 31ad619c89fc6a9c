// Reveals a working step by step. The style sheet hides the steps that are not marked as shown.
{
  const SHOWN = "data-reader-shown";

  document.addEventListener("click", (event) => {
    const button = mexbook.within(event, ".stepper > button");
    const working = button?.closest(".working");
    if (!(button instanceof HTMLButtonElement) || !working) return;

    const steps = [...(working.querySelector("ol")?.children ?? [])];
    const reached = Math.max(1, steps.filter((step) => step.hasAttribute(SHOWN)).length);
    const count = { next: reached + 1, all: steps.length }[button.value] ?? 1;
    steps.forEach((step, index) => step.toggleAttribute(SHOWN, index < count));
    const isFinished = working.toggleAttribute("data-reader-finished", count >= steps.length);

    // The button that was pressed may have gone, and must not take the focus with it.
    const heir = button.parentElement?.querySelector(`[value=${isFinished ? "again" : "next"}]`);
    if (heir instanceof HTMLElement) heir.focus({ preventScroll: button.value === "all" });
  });
}
