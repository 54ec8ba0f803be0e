// An index that can be filtered and sorted. The address holds the choices: `?level=3&sort=-school`.

/** @param {HTMLTableElement} table */
function addTableControls(table) {
  const heads = [...table.tHead.rows[0].cells];
  const menus = menusFor(heads);
  const rows = [...table.tBodies[0].rows].map((row) => ({
    element: row,
    texts: [...row.cells].map((cell) => cell.textContent),
    values: heads.map((head, place) => ("filter" in head.dataset ? valuesIn(row.cells[place]) : [])),
  }));
  const count = document.getElementById("count");
  const total = count.textContent;
  const labelled = (title, control) => element("div", {}, element("label", { for: control.id }, title), control);
  const words = element("input", { type: "search", name: "q", id: "filter-q", autocomplete: "off" });
  const controls = [words, ...menus.map((menu) => selectFor(menu, rows))];
  const titles = ["Containing", ...menus.map((menu) => menu.title)];
  const clear = button("Clear", () => {
    for (const control of controls) control.value = "";
    change();
  });
  const form = element("div", { class: "filters" }, ...controls.map((own, at) => labelled(titles[at], own)), clear);
  const asked = new URLSearchParams(location.search);
  let sort = asked.get("sort") ?? "";

  /** @returns {URLSearchParams} */
  function choices() {
    return new URLSearchParams(controls.filter(({ value }) => value).map(({ name, value }) => [name, value]));
  }

  /**
   * A graded cell goes by its lowest grade among the owners that are chosen.
   * @param {Row} row
   * @param {number} place
   * @param {URLSearchParams} chosen
   * @returns {string}
   */
  function sortingText(row, place, chosen) {
    if (!heads[place].dataset.owners) return row.texts[place];
    return sortedBy(fittingValues(row, place, menus, chosen), ({ value }) => value, 1)[0]?.value ?? "";
  }

  /**
   * Once an owner is chosen, a graded cell shows only its grade: `wizard 3`, out of nine classes.
   * @param {Row} row
   * @param {URLSearchParams} chosen
   */
  function showGrades(row, chosen) {
    for (const { key, place } of menus.filter(({ part }) => part === "owner")) {
      const fitting = fittingValues(row, place, menus, chosen).map(({ owner, value }) => `${owner} ${value}`);
      row.element.cells[place].textContent = chosen.has(key) ? fitting.join(", ") : row.texts[place];
    }
  }

  /** Shows the rows that fit, in order. */
  function draw() {
    const chosen = choices();
    const direction = sort.startsWith("-") ? -1 : 1;
    const place = heads.findIndex((head) => head.dataset.key === sort.replace(/^-/, ""));
    const fitting = fittingRows(rows, menus, chosen);
    const shown = document.createDocumentFragment();
    table.tBodies[0].replaceChildren();
    for (const row of place < 0 ? fitting : sortedBy(fitting, (own) => sortingText(own, place, chosen), direction)) {
      showGrades(row, chosen);
      shown.append(row.element);
    }
    table.tBodies[0].append(shown);
    heads.forEach((head, at) => { head.ariaSort = at !== place ? null : direction > 0 ? "ascending" : "descending"; });
    count.textContent = fitting.length < rows.length ? `${fitting.length} of ${total}` : total;
    for (const control of controls) control.parentElement.classList.toggle("chosen", control.value !== "");
    clear.hidden = chosen.size === 0;
  }

  /** Follows a change of choice, here and in the address. */
  function change() {
    const chosen = choices();
    if (sort) chosen.set("sort", sort);
    history.replaceState(history.state, "", chosen.size ? `?${chosen}` : location.pathname);
    draw();
  }

  heads.forEach((head, place) => {
    const { key } = head.dataset;
    // On a phone the heads are not above their cells, so each cell shows its own.
    table.style.setProperty(`--head-${place}`, JSON.stringify(`${head.textContent} `));
    head.replaceChildren(button(head.textContent, () => {
      sort = sort === key ? `-${key}` : key;
      change();
    }));
  });
  for (const control of controls) {
    const value = asked.get(control.name) ?? "";
    control.value = control === words ? value : value.toLowerCase();
    // An old address may ask for what the book no longer has, and then nothing fits.
    if (control.selectedIndex < 0) control.add(new Option(value, value.toLowerCase(), true, true));
  }
  form.oninput = change;
  table.before(form);
  clear.hidden = true;
  if (asked.size) draw();
}
