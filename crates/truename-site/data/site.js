// Search, previews, the theme and the size of diagrams. The pages read without any of them.
// A book's words only ever reach the page as text nodes.
"use strict";

const truename = (() => {
  const PREVIEW_FILES = 64;
  const MOST_RESULTS = 30;
  const root = new URL("..", document.currentScript.src).href;
  const entries = `${root}entries/`;
  const page = document.documentElement;

  function element(tag, attributes, ...children) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children);
    return made;
  }

  // A page on disk cannot fetch, so each file of data is a script that calls `receive`.
  const loaded = new Map();
  const waiting = new Map();
  function load(name) {
    if (!loaded.has(name)) {
      loaded.set(name, new Promise((resolve) => waiting.set(name, resolve)));
      const script = element("script", { src: `${root}assets/${name}.js` });
      script.onerror = () => loaded.delete(name);
      document.head.append(script);
    }
    return loaded.get(name);
  }

  // Storage is refused in some private windows, where a theme lasts for one page.
  function storage(use) {
    try { return use(localStorage); } catch { return null; }
  }

  function addThemeButton(bar) {
    const button = element("button", { type: "button", "aria-label": "Switch between light and dark" }, "◐");
    button.onclick = () => {
      const preferred = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
      page.dataset.theme = (page.dataset.theme ?? preferred) === "dark" ? "light" : "dark";
      storage((kept) => kept.setItem("truename-theme", page.dataset.theme));
    };
    bar.append(button);
  }

  function fold(text) {
    const bare = text.normalize("NFKD").toLowerCase().replace(/[\p{M}'’]/gu, "");
    return bare.replace(/[^\p{L}\p{N}]+/gu, " ").trim();
  }

  // Lower is better: the whole name, its start, the starts of its words, and then of its kind's.
  function closeness(query, words, name, about) {
    if (name === query) return 0;
    if (name.startsWith(query)) return 1;
    const begins = (text) => (word) => ` ${text}`.includes(` ${word}`);
    if (words.every(begins(name))) return 2;
    if (words.some(begins(name)) && words.every(begins(`${name} ${about}`))) return 3;
    return name.includes(query) ? 4 : Infinity;
  }

  let names;
  async function search(typed) {
    names ??= (await load("names")).flatMap(([name, about, file, rank, aliases]) =>
      [name, ...aliases].map((called) => ({ name, about, file, rank, called, key: fold(called), kind: fold(about) })));
    const query = fold(typed);
    const words = query.split(" ");
    const found = names
      .map((one) => [closeness(query, words, one.key, one.kind), one])
      .filter(([score]) => query && score < Infinity)
      .sort(([a, one], [b, other]) => a - b || one.rank - other.rank || one.key.length - other.key.length);
    const best = new Map();
    for (const [, one] of found) if (best.size < MOST_RESULTS && !best.has(one.file)) best.set(one.file, one);
    return [...best.values()];
  }

  function addSearch(bar) {
    const list = element("ul", { id: "results", role: "listbox", "aria-label": "Entries found", hidden: "" });
    const input = element("input", {
      type: "search", role: "combobox", placeholder: "Search", autocomplete: "off", spellcheck: "false",
      "aria-label": "Search the entries", "aria-controls": "results", "aria-expanded": "false",
      "aria-autocomplete": "list", "aria-keyshortcuts": "/",
    });
    let found = [];
    let chosen = 0;
    let searching;
    const open = (one) => one && location.assign(entries + one.file);
    function show(isShown) {
      list.hidden = !isShown;
      input.setAttribute("aria-expanded", isShown);
    }
    function choose(place) {
      chosen = (place + found.length) % found.length;
      [...list.children].forEach((item, at) => item.setAttribute("aria-selected", at === chosen));
      input.setAttribute("aria-activedescendant", found.length ? `result-${chosen}` : "");
      list.children[chosen]?.scrollIntoView({ block: "nearest" });
    }
    async function update() {
      found = await search(input.value);
      list.replaceChildren(...found.map((one, at) => {
        const about = one.called === one.name ? one.about : `also called ${one.called} · ${one.about}`;
        const item = element("li", { id: `result-${at}`, role: "option" }, one.name, element("small", {}, about));
        item.onclick = () => open(one);
        return item;
      }));
      if (!found.length) list.append(element("li", { role: "option", "aria-disabled": "true" }, "No entry has that name."));
      show(input.value.trim() !== "" && document.activeElement === input);
      choose(0);
    }
    input.oninput = input.onfocus = () => { searching = update(); };
    input.onblur = () => show(false);
    list.onmousedown = (event) => event.preventDefault();
    input.onkeydown = async (event) => {
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (step) {
        event.preventDefault();
        choose(chosen + step);
      } else if (event.key === "Enter") {
        await searching;
        open(found[chosen]);
      } else if (event.key === "Escape") {
        show(false);
      }
    };
    addEventListener("keydown", (event) => {
      if (event.key !== "/" || event.target === input || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      input.select();
      input.focus();
    });
    bar.append(element("div", { class: "search", role: "search" }, input, list));
  }

  function previewFile(file) {
    let hash = 0x811c9dc5;
    for (const letter of file) hash = Math.imul(hash ^ letter.charCodeAt(0), 0x01000193) >>> 0;
    return `previews-${hash % PREVIEW_FILES}`;
  }

  function addPreviews() {
    const card = element("div", { id: "preview", class: "preview", role: "tooltip", hidden: "" });
    let current;
    let timer;
    async function show(link, file) {
      const preview = (await load(previewFile(file)))[file];
      if (!preview || current !== link) return;
      const [name, about, needs, summary] = preview;
      card.replaceChildren(element("strong", {}, name), element("small", {}, about));
      if (needs) card.append(element("p", {}, element("b", {}, "Requires "), needs));
      if (summary) card.append(element("p", {}, summary));
      card.hidden = false;
      link.setAttribute("aria-describedby", "preview");
      const { left, top, bottom } = link.getBoundingClientRect();
      const fitsBelow = bottom + card.offsetHeight + 8 < innerHeight || top < card.offsetHeight + 70;
      card.style.top = `${scrollY + (fitsBelow ? bottom + 6 : top - card.offsetHeight - 6)}px`;
      card.style.left = `${scrollX + Math.max(8, Math.min(left, page.clientWidth - card.offsetWidth - 8))}px`;
    }
    function point(target) {
      const link = card.contains(target) ? current : target?.closest?.("a[href]");
      if (link === current) return;
      current?.removeAttribute("aria-describedby");
      current = link;
      clearTimeout(timer);
      const address = link && new URL(link.getAttribute("href"), location.href).href;
      timer = setTimeout(() => {
        card.hidden = true;
        if (address?.startsWith(entries)) show(link, address.slice(entries.length));
      }, 200);
    }
    addEventListener("pointerover", (event) => event.pointerType !== "touch" && point(event.target));
    addEventListener("focusin", (event) => point(event.target.matches(":focus-visible") ? event.target : null));
    addEventListener("keydown", (event) => event.key === "Escape" && point(null));
    document.body.append(card);
  }

  function addSizeButton(canvas) {
    const button = element("button", { type: "button", "aria-pressed": "false" }, "Full size");
    const picture = canvas.querySelector("svg");
    button.onclick = () => button.setAttribute("aria-pressed", canvas.classList.toggle("full"));
    const offer = () => { button.hidden = picture.width.baseVal.value < canvas.clientWidth; };
    new ResizeObserver(offer).observe(canvas);
    canvas.before(button);
  }

  // Before the page is drawn, so that it never flashes in the other theme.
  const theme = storage((kept) => kept.getItem("truename-theme"));
  if (theme) page.dataset.theme = theme;

  addEventListener("DOMContentLoaded", () => {
    const bar = document.querySelector(".bar");
    addSearch(bar);
    addThemeButton(bar);
    addPreviews();
    document.querySelectorAll(".canvas").forEach(addSizeButton);
  });

  return { receive: (name, data) => waiting.get(name)?.(data) };
})();
