// Gives each listing a button that copies it.
{
  const NOTICE_MILLISECONDS = 1600;

  mexbook.onText(() => {
    for (const listing of document.querySelectorAll("main :not(.copyable) > pre, main > pre")) {
      if (!listing.querySelector(":scope > code")) continue;
      const ariaLabel = mexbook.word("copy");
      const button = mexbook.element("button", { className: "copy-button", ariaLabel });
      const frame = mexbook.element("div", { className: "copyable" });
      listing.replaceWith(frame);
      frame.append(listing, button);
    }
  });

  document.addEventListener("click", async (event) => {
    const button = mexbook.within(event, ".copy-button");
    const listing = button?.previousElementSibling;
    if (!button || !listing) return;
    try {
      await navigator.clipboard.writeText(listing.textContent.replace(/\n$/, ""));
      button.ariaLabel = mexbook.word("copied");
    } catch {
      // A page served over plain HTTP has no clipboard.
      getSelection()?.selectAllChildren(listing);
      button.ariaLabel = mexbook.word("notCopied");
    }
    setTimeout(() => (button.ariaLabel = mexbook.word("copy")), NOTICE_MILLISECONDS);
  });
}
