// The order of an index's cells.

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

/**
 * What each unit is worth in the usual one of its sort: feet, seconds, pounds or gold pieces. Sorts
 * are never told apart, since one column holds one.
 */
const UNITS = new Map([
  ["inch inches", 1 / 12], ["yd yard yards", 3], ["mi mile miles", 5280],
  ["cm", 0.0328], ["m meter meters metre metres", 3.28], ["km kilometer kilometers kilometre kilometres", 3280],
  ["round rounds", 6], ["min minute minutes", 60], ["hr hour hours", 3600], ["day days", 86_400],
  ["week weeks", 604_800], ["month months", 2_592_000], ["year years", 31_536_000],
  ["oz ounce ounces", 1 / 16], ["ton tons", 2000], ["g", 0.0022], ["kg", 2.2],
  ["cp", 0.01], ["sp", 0.1], ["ep", 0.5], ["pp", 10],
].flatMap(([names, worth]) => names.split(" ").map((name) => [name, worth])));

/**
 * The amount that some text begins with: `1,500 gp`, `1/2`, `−1`, `2.5`. `1 mile` is 5280.
 * @param {string} text
 * @returns {number | undefined}
 */
function leadingAmount(text) {
  const found = /^([-−–+]?)(\d+(?:,\d{3})*(?:\.\d+)?)(?:\/([1-9]\d*))?[\s-]*([a-z]*)/i.exec(text);
  if (!found) return undefined;
  const [, sign, whole, divisor = 1, unit] = found;
  const amount = whole.replaceAll(",", "") / divisor * (UNITS.get(unit.toLowerCase()) ?? 1);
  return sign && sign !== "+" ? -amount : amount;
}

/**
 * Sorts by amount where there is one, and then by text. Empty cells are last either way.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string} textOf
 * @param {1 | -1} direction
 * @returns {T[]}
 */
function sortedBy(items, textOf, direction) {
  const keyed = items.map((item) => {
    const text = textOf(item);
    return { item, text, number: leadingAmount(text) ?? Number.MAX_VALUE };
  });
  keyed.sort((one, other) =>
    !one.text - !other.text || direction * (one.number - other.number || collator.compare(one.text, other.text)));
  return keyed.map(({ item }) => item);
}
