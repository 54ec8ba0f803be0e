// Light or dark: as the system is, until the reader chooses.

const THEME_KEY = "truename-theme";

/**
 * Storage is refused in some private windows, where a theme lasts for one page.
 * @template T
 * @param {(kept: Storage) => T} use
 * @returns {T | null}
 */
function withStorage(use) {
  try { return use(localStorage); } catch { return null; }
}

/** Takes up the theme that the reader last chose. */
function restoreTheme() {
  const theme = withStorage((kept) => kept.getItem(THEME_KEY));
  if (theme) document.documentElement.dataset.theme = theme;
}

/** @param {HTMLElement} bar */
function addThemeButton(bar) {
  const { dataset } = document.documentElement;
  const own = button("◐", () => {
    const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    dataset.theme = (dataset.theme ?? preferred) === "dark" ? "light" : "dark";
    withStorage((kept) => kept.setItem(THEME_KEY, dataset.theme));
  });
  own.ariaLabel = "Switch between light and dark";
  bar.append(own);
}
