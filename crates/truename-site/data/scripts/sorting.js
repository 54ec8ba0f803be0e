// The order of an index's cells.

const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

/**
 * The number that some text begins with: `1,500 gp`, `1/2`, `−1`, `2.5`.
 * @param {string} text
 * @returns {number | undefined}
 */
function leadingNumber(text) {
  const found = /^([-−–+]?)(\d+(?:,\d{3})*(?:\.\d+)?)(?:\/(\d+))?/.exec(text);
  if (!found) return undefined;
  const [, sign, whole, divisor = 1] = found;
  return (sign && sign !== "+" ? -1 : 1) * whole.replaceAll(",", "") / divisor;
}

/**
 * Sorts by number where there is one, and then by text. Empty cells are last either way.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string} textOf
 * @param {1 | -1} direction
 * @returns {T[]}
 */
function sortedBy(items, textOf, direction) {
  const keyed = items.map((item) => {
    const text = textOf(item);
    return { item, text, number: leadingNumber(text) ?? Number.MAX_VALUE };
  });
  keyed.sort((one, other) =>
    !one.text - !other.text || direction * (one.number - other.number || collator.compare(one.text, other.text)));
  return keyed.map(({ item }) => item);
}
