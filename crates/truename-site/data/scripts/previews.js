// A card that says what a link's entry does: beside the link for a pointer or the keyboard, and at
// the foot of the screen for a first tap.

const PREVIEW_FILES = 64;
const HOVER_DELAY = 200;
/** A tap on any other link, as in an index, goes straight to its page. */
const TAPPABLE = ".text a, aside a, .canvas a";
const NOT_TAPPABLE = ".columns a, .part > :first-child a";

/**
 * The name of the entry's page that a link leads to.
 * @param {Element | null | undefined} link
 * @returns {string | undefined}
 */
function entryFile(link) {
  const address = link && URL.canParse(link.getAttribute("href"), location.href) && new URL(link.getAttribute("href"), location.href);
  const folder = `${root}entries/`;
  return address && !address.hash && address.href.startsWith(folder) ? address.href.slice(folder.length) : undefined;
}

/**
 * What a card holds, or nothing if that cannot be had.
 * @param {string} file
 * @returns {Promise<HTMLElement[] | undefined>}
 */
async function previewOf(file) {
  let hash = 0x811c9dc5;
  for (const letter of file) hash = Math.imul(hash ^ letter.charCodeAt(0), 0x01000193) >>> 0;
  const previews = await load(`previews-${hash % PREVIEW_FILES}`).catch(() => ({}));
  if (!previews[file]) return undefined;
  const [name, about, facts, summary] = previews[file];
  const labelled = facts.map(([label, text]) => element("span", {}, element("b", {}, label), ` ${text} `));
  return [
    element("strong", {}, name),
    element("small", {}, about),
    element("p", { class: "facts" }, ...labelled),
    element("p", {}, summary),
  ];
}

/**
 * @param {HTMLElement} card
 * @param {Element} link
 */
function placeBeside(card, link) {
  const { left, top, bottom } = link.getBoundingClientRect();
  const fitsBelow = bottom + card.offsetHeight + 8 < innerHeight || top < card.offsetHeight + 70;
  const farthest = document.documentElement.clientWidth - card.offsetWidth - 8;
  card.style.top = `${scrollY + (fitsBelow ? bottom + 6 : top - card.offsetHeight - 6)}px`;
  card.style.left = `${scrollX + Math.max(8, Math.min(left, farthest))}px`;
}

/** Shows a card while a pointer or the keyboard's focus rests on a link. */
function addHoverPreviews() {
  const card = element("div", { id: "preview", class: "preview", role: "tooltip", hidden: "" });
  let current;
  let timer;

  /** @param {Element | null | undefined} link */
  async function show(link) {
    card.hidden = true;
    const file = entryFile(link);
    const parts = file && await previewOf(file);
    if (!parts || current !== link) return;
    card.replaceChildren(...parts);
    card.hidden = false;
    link.setAttribute("aria-describedby", "preview");
    placeBeside(card, link);
  }

  /** @param {Element | null} target */
  function point(target) {
    const link = card.contains(target) ? current : target?.closest?.("main a[href]");
    if (link === current) return;
    current?.removeAttribute("aria-describedby");
    current = link;
    clearTimeout(timer);
    timer = setTimeout(() => show(link), HOVER_DELAY);
  }

  addEventListener("pointerover", (event) => event.pointerType !== "touch" && point(event.target));
  addEventListener("focusin", (event) => point(event.target.matches(":focus-visible") ? event.target : null));
  addEventListener("keydown", (event) => event.key === "Escape" && point(null));
  document.body.append(card);
}

/** Shows a card on the first tap of a link, and follows it on the second. */
function addTapPreviews() {
  const sheet = element("div", { class: "preview sheet", role: "dialog", "aria-label": "Preview", hidden: "" });
  let current;
  let isTouch = false;

  /** Puts the card away. */
  function close() {
    current = undefined;
    sheet.hidden = true;
  }

  // Not every browser's click says what made it.
  addEventListener("pointerdown", (event) => { isTouch = event.pointerType === "touch"; });
  addEventListener("keydown", () => { isTouch = false; });
  addEventListener("pagehide", close);
  addEventListener("click", async (event) => {
    if (sheet.contains(event.target)) return;
    const link = event.target.closest("a[href]");
    const file = isTouch && link?.matches(TAPPABLE) && !link.matches(NOT_TAPPABLE) && entryFile(link);
    if (!file || link === current) return close();
    event.preventDefault();
    current = link;
    const [parts, href] = [await previewOf(file), `${root}entries/${file}`];
    if (current !== link) return;
    if (!parts) return location.assign(href);
    sheet.replaceChildren(...parts, element("nav", {}, element("a", { href }, "Open"), button("Close", close)));
    sheet.hidden = false;
  });
  document.body.append(sheet);
}
