// Steps through system, light and dark colours. The page's head applies the stored choice.
{
  const STORED = "mexbook-colours";
  const YEAR_SECONDS = 365 * 24 * 60 * 60;
  const page = document.documentElement;
  /** Firefox gives each file a storage of its own, but lets all files share a cookie. */
  const usesCookie = location.protocol === "file:";
  const button = document.querySelector(".colours-button");

  /** @param {string | null | undefined} choice */
  const apply = (choice) => {
    const colours = choice === "light" || choice === "dark" ? choice : "system";
    page.dataset.colours = colours;
    if (button instanceof HTMLElement) {
      button.title = button.ariaLabel = button.dataset[colours] ?? colours;
    }
  };

  button?.addEventListener("click", () => {
    // The first press must change something, so it leaves the system's own scheme for last.
    const isDark = matchMedia("(prefers-color-scheme: dark)").matches;
    const order = isDark ? ["system", "light", "dark"] : ["system", "dark", "light"];
    const next = order[(order.indexOf(page.dataset.colours ?? "") + 1) % order.length];
    apply(next);
    try {
      if (usesCookie) document.cookie = `${STORED}=${next}; path=/; max-age=${YEAR_SECONDS}; samesite=strict`;
      localStorage.setItem(STORED, next);
    } catch {
      // Where storage is blocked, the choice lasts for this page.
    }
  });

  addEventListener("storage", (event) => {
    if (event.key === STORED) apply(event.newValue);
  });

  const shared = usesCookie ? document.cookie.match(`${STORED}=(\\w+)`)?.[1] : undefined;
  apply(shared ?? page.dataset.colours);
}
