// Comparing one typed word with one word of a name.

const ROMAN = "i ii iii iv v vi vii viii ix x xi xii xiii xiv xv xvi xvii xviii xix xx".split(" ");
const SPELT = "one two three four five six seven eight nine ten".split(" ");
const ORDINAL = "first second third fourth fifth sixth seventh eighth ninth tenth".split(" ");
const NUMERALS = new Map([ROMAN, SPELT, ORDINAL].flatMap((words) => words.map((word, at) => [word, `${at + 1}`])));

/** What each way of matching a word costs. A start beats a slip, since the reader may be typing still. */
const COST = { same: 0, form: 0.2, start: 1, within: 4, slip: 3, none: Infinity };

/**
 * Text without its case, accents and punctuation.
 * @param {string} text
 * @returns {string}
 */
function fold(text) {
  // Most names are plain, and the general way is several times slower.
  if (/^[ -~]*$/.test(text)) return text.toLowerCase().replaceAll("'", "").replace(/[^a-z0-9]+/g, " ").trim();
  const bare = text.normalize("NFKD").toLowerCase().replace(/[\p{M}'’]/gu, "");
  return bare.replace(/[^\p{L}\p{N}]+/gu, " ").trim();
}

/**
 * What a word's forms share: `iii`, `three` and `3rd` are all `3`, and `torches` is `torch`.
 * @param {string} word
 * @returns {string}
 */
function stem(word) {
  if (/^\d+(st|nd|rd|th)$/.test(word)) return word.slice(0, -2);
  if (NUMERALS.has(word)) return NUMERALS.get(word);
  return word.length < 4 ? word : word.replace(/ies$/, "y").replace(/(ss|x|ch|sh)es$|([^s])s$/, "$1$2");
}

/** Nothing longer is tried for slips, so that the table of edits need be made only once. */
const LONGEST_WORD = 40;
const editRows = [0, 1, 2].map(() => new Uint8Array(LONGEST_WORD + 3));

/**
 * The fewest letters added, dropped, changed or swapped that make `typed` into `word`. Making it
 * into only the start of `word` counts a half more.
 * @param {string} typed
 * @param {string} word
 * @param {number} most The search ends when there must be more than this.
 * @returns {number}
 */
function slips(typed, word, most) {
  const length = Math.min(word.length, typed.length + most);
  let [earlier, above, row] = editRows;
  for (let at = 0; at <= length; at++) above[at] = at;
  let least = 0;
  for (let place = 1; place <= typed.length; place++) {
    least = row[0] = place;
    for (let at = 1; at <= length; at++) {
      let edits = Math.min(above[at] + 1, row[at - 1] + 1, above[at - 1] + (typed[place - 1] === word[at - 1] ? 0 : 1));
      const isSwap = place > 1 && at > 1 && typed[place - 1] === word[at - 2] && typed[place - 2] === word[at - 1];
      if (isSwap) edits = Math.min(edits, earlier[at - 2] + 1);
      row[at] = edits;
      least = Math.min(least, edits);
    }
    if (least > most) return Infinity;
    const spare = earlier;
    earlier = above;
    above = row;
    row = spare;
  }
  return Math.min(length === word.length ? above[length] : Infinity, least + 0.5);
}

/**
 * How many slips some typed letters may have. With more, a short word would fit half the book.
 * @param {string} typed
 * @returns {number}
 */
function mostSlips({ length }) {
  if (length < 4 || length > LONGEST_WORD) return 0;
  return length < 8 ? 1 : 2;
}

/**
 * Whether some typed letters are the plain plural of others. No one stem shows that `axes` is from
 * `axe` and `boxes` from `box`, or `heroes` from `hero`.
 * @param {string} typed
 * @param {string} singular
 * @returns {boolean}
 */
function isPluralOf(typed, singular) {
  if (singular.length < 3 || !typed.startsWith(singular)) return false;
  const ending = typed.slice(singular.length);
  return ending === "s" || (ending === "es" && singular.endsWith("o"));
}

/**
 * @param {{text: string, stem: string}} typed
 * @param {{text: string, stem: string}} word
 * @returns {number}
 */
function wordCost(typed, word) {
  if (word.text === typed.text) return COST.same;
  if (word.stem === typed.stem || isPluralOf(typed.text, word.text)) return COST.form;
  if (word.text.startsWith(typed.text)) return COST.start;
  const most = mostSlips(typed.text);
  const maySlip = most > 0 && word.text.length >= typed.text.length - most;
  const slipped = maySlip ? COST.slip * slips(typed.text, word.text, most) : COST.none;
  // Any two letters are within too many words.
  const isWithin = typed.text.length > 2 && word.text.includes(typed.text);
  return isWithin ? Math.min(COST.within, slipped) : slipped;
}
