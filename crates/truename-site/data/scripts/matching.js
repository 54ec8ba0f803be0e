// Finding the pages whose names fit what was typed.
//
// Each typed word is compared once with each word that the book's names use. A name then costs the
// sum of its best words, and a little for each of its own that was not typed. It is also tried
// with no spaces on either side, and the cheaper way counts. For `fire`:
//
//     Fire          0      the same word
//     Fire Wall     0.6    one word was not typed
//     Wall of Fire  1.5    two were not, and it begins otherwise

/**
 * @typedef {{name: string, about: string, address: string, rank: number}} Found
 * @typedef {{page: Found, alias?: string, joined: string, words: number[], aboutWords: number[]}} Name
 * @typedef {{names: Name[], words: {text: string, stem: string}[], lastCosts: Map<string, Float32Array>}} NameIndex
 */

/** Each typed word is compared with all the book's, and a pasted paragraph must not stall the page. */
const MOST_TYPED_WORDS = 12;
const UNTYPED_WORD_COST = 0.6;
/** So many untyped words are counted, so that a long name is not lost behind a slip. */
const MOST_UNTYPED_WORDS = 2;
const OTHER_BEGINNING_COST = 0.3;
/** Other spacing costs a little, so that a name that is spelt as it was typed comes first. */
const SPACING_COST = 0.1;
/** A word may also be the page's kind or source: `bane spell`. */
const ABOUT_COST = 2;
/** Once something fits without a slip, what costs this much more is only noise. */
const WIDEST_GAP = 2.9;

/**
 * @param {[string, string, string, number, string[]?, string[]?][]} records
 * @returns {NameIndex}
 */
function indexNames(records) {
  const index = { names: [], words: [], lastCosts: new Map() };
  const places = new Map();
  const abouts = new Map();
  const placeOf = (text) => {
    if (!places.has(text)) places.set(text, index.words.push({ text, stem: stem(text) }) - 1);
    return places.get(text);
  };
  for (const [name, about, address, rank, aliases = [], plurals = []] of records) {
    const page = { name, about, address, rank };
    if (!abouts.has(about)) abouts.set(about, fold(about).split(" ").map(placeOf));
    for (const called of [name, ...aliases, ...plurals]) {
      const words = fold(called).split(" ");
      const alias = aliases.includes(called) ? called : undefined;
      index.names.push({ page, alias, joined: words.join(""), words: words.map(placeOf), aboutWords: abouts.get(about) });
    }
  }
  return index;
}

/**
 * @param {number[]} words
 * @param {Float32Array} costs
 * @returns {number}
 */
function cheapest(words, costs) {
  let least = Infinity;
  for (const word of words) if (costs[word] < least) least = costs[word];
  return least;
}

/**
 * @param {Name} name
 * @param {Float32Array[]} costs For each typed word, its cost against each of the index's.
 * @param {number} misses How many typed words may fit nothing.
 * @returns {number}
 */
function costByWords(name, costs, misses) {
  let total = 0;
  let inName = 0;
  for (const own of costs) {
    const cost = cheapest(name.words, own);
    const aboutCost = costs.length > 1 ? ABOUT_COST + cheapest(name.aboutWords, own) : Infinity;
    if (cost === Infinity && aboutCost === Infinity) {
      if (misses === 0) return Infinity;
      misses -= 1;
      continue;
    }
    if (cost <= aboutCost) inName += 1;
    total += Math.min(cost, aboutCost);
  }
  if (inName === 0) return Infinity;
  const untyped = Math.min(Math.abs(name.words.length - inName), MOST_UNTYPED_WORDS);
  const beginsAlike = costs[0][name.words[0]] < Infinity;
  return total + untyped * UNTYPED_WORD_COST + (beginsAlike ? 0 : OTHER_BEGINNING_COST);
}

/**
 * Spaces may be missing or added: `long sword`, `powerattack`, and with a slip `firbolt`.
 * @param {Name} name
 * @param {string} joined
 * @returns {number}
 */
function costAsOneWord(name, joined) {
  if (name.joined === joined) return SPACING_COST;
  if (name.joined.startsWith(joined)) return COST.start + MOST_UNTYPED_WORDS * UNTYPED_WORD_COST;
  if (isPluralOf(joined, name.joined)) return SPACING_COST + COST.form;
  // Only a whole name is tried for slips, which turns nearly all of them away by their length.
  const most = mostSlips(joined);
  if (most === 0 || Math.abs(name.joined.length - joined.length) > most) return Infinity;
  return SPACING_COST + COST.slip * slips(joined, name.joined, most);
}

/**
 * Each typed word's cost against each of the index's. A key changes only one of them.
 * @param {NameIndex} index
 * @param {string[]} typed
 * @returns {Float32Array[]}
 */
function costsOf(index, typed) {
  const costs = typed.map((text) => {
    if (index.lastCosts.has(text)) return index.lastCosts.get(text);
    const [word, own] = [{ text, stem: stem(text) }, new Float32Array(index.words.length)];
    for (let at = 0; at < own.length; at++) own[at] = wordCost(word, index.words[at]);
    return own;
  });
  index.lastCosts = new Map(typed.map((text, at) => [text, costs[at]]));
  return costs;
}

/**
 * The best name of each page that fits, the closest first.
 * @param {NameIndex} index
 * @param {string} query
 * @param {number} [misses]
 * @returns {Name[]}
 */
function findNames(index, query, misses = 0) {
  const typed = fold(query).split(" ").filter(Boolean).slice(0, MOST_TYPED_WORDS);
  if (!typed.length) return [];
  const [joined, costs] = [typed.join(""), costsOf(index, typed)];
  const fitting = [];
  let least = Infinity;
  for (const name of index.names) {
    const cost = Math.min(costByWords(name, costs, misses), costAsOneWord(name, joined));
    if (cost === Infinity || cost > least + WIDEST_GAP) continue;
    least = Math.min(least, cost);
    // A page's names are next to each other.
    const last = fitting.at(-1);
    if (last?.name.page !== name.page) fitting.push({ name, cost });
    else if (cost < last.cost) Object.assign(last, { name, cost });
  }
  // Of three words or more, one may be beyond mending: `cure lite wounds`.
  if (!fitting.length && misses === 0 && typed.length > 2) return findNames(index, query, 1);
  const found = fitting.filter(({ cost }) => cost <= least + WIDEST_GAP);
  found.sort((one, other) =>
    one.cost - other.cost || one.name.page.rank - other.name.page.rank || one.name.joined.length - other.name.joined.length);
  return found.map(({ name }) => name);
}
