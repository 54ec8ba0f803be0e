// What an index's rows hold, and the menus that choose among them.
//
// A cell's values are its text, or the lines of its `data-values`. In a graded column a tab parts
// each value's owner from its grade, and both must fit in the same value: `wizard` and `3`.

/**
 * @typedef {{owner: string, value: string}} Value
 * @typedef {{key: string, title: string, place: number, part: "owner" | "value"}} Menu
 * @typedef {{element: HTMLTableRowElement, texts: string[], values: Value[][], folded?: string}} Row
 */

/**
 * @param {HTMLTableCellElement} cell
 * @returns {Value[]}
 */
function valuesIn(cell) {
  const lines = (cell.dataset.values ?? cell.textContent).split("\n").filter(Boolean);
  return lines.map((line) => {
    const [value, owner = ""] = line.split("\t").reverse();
    return { owner, value };
  });
}

/**
 * @param {HTMLTableCellElement[]} heads
 * @returns {Menu[]}
 */
function menusFor(heads) {
  return heads.flatMap(({ dataset, textContent: title }, place) => {
    const own = "filter" in dataset ? [{ key: dataset.key, title, place, part: "value" }] : [];
    const owners = dataset.owners ? [{ key: `${dataset.key}-for`, title: dataset.owners, place, part: "owner" }] : [];
    return [...owners, ...own];
  });
}

/**
 * A menu of every value in its column. Those that differ only in case are one.
 * @param {Menu} menu
 * @param {Row[]} rows
 * @returns {HTMLSelectElement}
 */
function selectFor({ key, place, part }, rows) {
  const labels = new Map();
  for (const row of rows) {
    for (const { [part]: label } of row.values[place]) if (label) labels.set(label.toLowerCase(), label);
  }
  const options = sortedBy([...labels], ([value]) => value, 1).map(([value, label]) => new Option(label, value));
  return element("select", { name: key, id: `filter-${key}` }, new Option("Any", ""), ...options);
}

/**
 * The values in one cell of a row that fit what is chosen for its column.
 * @param {Row} row
 * @param {number} place
 * @param {Menu[]} menus
 * @param {URLSearchParams} choices
 * @returns {Value[]}
 */
function fittingValues(row, place, menus, choices) {
  const own = menus.filter((menu) => menu.place === place && choices.has(menu.key));
  return row.values[place].filter((value) => own.every(({ key, part }) => value[part].toLowerCase() === choices.get(key)));
}

/**
 * @param {Row[]} rows
 * @param {Menu[]} menus
 * @param {URLSearchParams} choices
 * @returns {Row[]}
 */
function fittingRows(rows, menus, choices) {
  const chosen = menus.filter(({ key }) => choices.has(key));
  const words = fold(choices.get("q") ?? "").split(" ").filter(Boolean);
  const textOf = (row) => (row.folded ??= fold(row.texts.join(" ")));
  return rows.filter((row) =>
    chosen.every(({ place }) => fittingValues(row, place, chosen, choices).length) && words.every((word) => textOf(row).includes(word)));
}
