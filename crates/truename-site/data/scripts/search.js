// The search box, and its list of results.

/** One letter may find thousands of names, and listing them all would hold up the next key. */
const RESULTS_AT_ONCE = 30;

/** @type {NameIndex | undefined} */
let nameIndex;

/** @returns {Promise<NameIndex>} */
async function loadNames() {
  const records = await load("names");
  if (!nameIndex) {
    nameIndex = indexNames(records);
    // A first search is slow, until the browser has compiled it. This one is before the reader's.
    findNames(nameIndex, "some slipped words");
  }
  return nameIndex;
}

/**
 * @param {Name} name
 * @param {number} place
 * @returns {HTMLElement}
 */
function resultLink({ page, alias }, place) {
  const about = alias ? `also called ${alias} · ${page.about}` : page.about;
  const attributes = { id: `result-${place}`, role: "option", tabindex: "-1", href: root + page.address };
  return element("a", attributes, page.name, element("small", {}, about));
}

/** @param {HTMLElement} bar */
function addSearch(bar) {
  const list = element("div", { id: "results", role: "listbox", "aria-label": "Pages found" });
  const status = element("p", { role: "status" });
  const panel = element("div", { class: "results", hidden: "" }, list, status);
  const input = element("input", {
    type: "search", role: "combobox", placeholder: "Search", autocomplete: "off", spellcheck: "false",
    "aria-label": "Search the book", "aria-controls": "results", "aria-expanded": "false",
    "aria-autocomplete": "list", "aria-keyshortcuts": "/",
  });
  const box = element("div", { class: "search", role: "search" }, input, panel);
  let found = [];
  let chosen = 0;
  let searching;

  /** @param {boolean} isShown */
  function show(isShown) {
    panel.hidden = !isShown;
    input.setAttribute("aria-expanded", isShown);
  }

  /** @param {number} place */
  function choose(place) {
    input.removeAttribute("aria-activedescendant");
    if (!found.length) return;
    if (place === list.children.length) listMore();
    list.children[chosen]?.removeAttribute("aria-selected");
    chosen = (place + list.children.length) % list.children.length;
    list.children[chosen].setAttribute("aria-selected", "true");
    input.setAttribute("aria-activedescendant", list.children[chosen].id);
    list.children[chosen].scrollIntoView({ block: "nearest" });
  }

  /** Lists the next few results, and says how many there are. */
  function listMore() {
    const start = list.children.length;
    list.append(...found.slice(start, start + RESULTS_AT_ONCE).map((name, at) => resultLink(name, start + at)));
    const listed = list.children.length;
    if (listed < found.length) status.replaceChildren(`${listed} of ${found.length} found. `, button("Show more", listMore));
    else status.replaceChildren(listed ? `${listed} found.` : "Nothing has a name like that.");
  }

  /** Answers whatever is in the box once the names have come. */
  async function update() {
    const isWanted = () => input.value.trim() !== "" && box.contains(document.activeElement);
    if (!nameIndex) {
      status.replaceChildren("Loading…");
      show(isWanted());
    }
    try {
      found = findNames(nameIndex ?? await loadNames(), input.value);
    } catch {
      status.replaceChildren("The search did not load. ", button("Try again", () => { input.focus(); update(); }));
      return;
    }
    list.replaceChildren();
    listMore();
    show(isWanted());
    choose(0);
  }

  input.oninput = input.onfocus = () => { searching = update(); };
  box.addEventListener("focusout", (event) => box.contains(event.relatedTarget) || show(false));
  panel.onmousedown = (event) => event.preventDefault();
  // A heading on this very page is reached without leaving it.
  list.onclick = () => show(false);
  input.onkeydown = async (event) => {
    // While a reader composes a character, these keys are their input method's.
    if (event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) {
      event.preventDefault();
      if (panel.hidden) show(found.length > 0);
      else choose(chosen + step);
    } else if (event.key === "Enter") {
      await searching;
      if (!panel.hidden) list.children[chosen]?.click();
    } else if (event.key === "Escape") {
      show(false);
    }
  };
  addEventListener("keydown", (event) => {
    if (event.key !== "/" || event.target.matches("input[type=search], select") || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    input.select();
    input.focus();
  });
  bar.append(box);
}
