// The command field: sending, completion, earlier lines, and hiding a password.

/** Nobody presses an arrow key more often, and a tab may be open for days. */
const MOST_LINES_RECALLED = 200;
/** They share one row, and a screen reader is read them all. */
const MOST_COMPLETIONS = 30;

class Field {
  #input = part("line");
  #completions = part("completions");
  /** @type {string[]} */
  #earlier = [];
  /** Which of those is in the field, or their count for a new line. */
  #recalled = 0;
  /** The new line, while an earlier one is in the field. */
  #draft = "";
  /** The text that Tab was last pressed after. @type {string | undefined} */
  #completing;
  #actions;

  /** @param {{submit: (line: string) => boolean, complete: (line: string) => void, page: (direction: 1 | -1) => void}} actions */
  constructor(actions) {
    this.#actions = actions;
    this.#input.onkeydown = (event) => this.#press(event);
    this.#input.onpaste = (event) => this.#paste(event);
    this.#input.oninput = () => this.withdrawCompletions();
    part("send").onclick = () => this.#submit();
    part("complete").onclick = () => this.#askForCompletion();
    // The focus stays where it is, and so a phone's keyboard does too.
    for (const id of ["send", "complete"]) part(id).onmousedown = (event) => event.preventDefault();
    document.addEventListener("keydown", (event) => this.#catchTyping(event));
  }

  /** @returns {boolean} */
  get isSecret() {
    return this.#input.type === "password";
  }

  /** @returns {boolean} */
  get isEmpty() {
    return !this.#input.value.trim();
  }

  /** @returns {number} */
  get mostBytes() {
    return Number(this.#input.dataset.mostBytes);
  }

  focus() {
    this.#input.focus();
  }

  empty() {
    this.#input.value = "";
    this.withdrawCompletions();
  }

  /** @param {string} word */
  append(word) {
    this.#input.value = `${this.#input.value.trimEnd()} ${word} `;
    this.withdrawCompletions();
    if (hasKeyboard()) this.focus();
  }

  /**
   * Whatever is in a field that was hidden is a password, so it goes before the field is shown.
   * @type {(isSecret: boolean, label?: string) => void}
   */
  setSecret(isSecret, label = "Command") {
    if (!isSecret && this.isSecret) this.empty();
    this.#input.type = isSecret ? "password" : "text";
    this.#input.setAttribute("aria-label", label);
  }

  /** Only a line that the game has sent back is remembered, which a password never is. @param {string} line */
  remember(line) {
    const isBrowsing = this.#recalled < this.#earlier.length;
    if (line && this.#earlier.at(-1) !== line) this.#earlier.push(line);
    if (this.#earlier.length > MOST_LINES_RECALLED) this.#earlier.shift();
    if (!isBrowsing) this.#recalled = this.#earlier.length;
  }

  forget() {
    this.#earlier = [];
    this.#recalled = 0;
    this.#draft = "";
    this.setSecret(false);
    this.empty();
  }

  /**
   * One word is put in the field. Several are offered, and the field gets the start that they share.
   * @param {{stem: string, words: string[]}} completion
   */
  complete({ stem, words }) {
    const isOutOfDate = this.#input.value !== this.#completing;
    if (isOutOfDate || !words.length) return;
    if (words.length === 1) {
      this.#acceptCompletion(stem + words[0]);
      return;
    }
    const extended = stem + sharedStart(words);
    if (extended.length > this.#completing.length) {
      this.#input.value = extended;
      this.#completing = extended;
    }
    const offered = words.slice(0, MOST_COMPLETIONS);
    const buttons = offered.map((word) => button(word, () => this.#acceptCompletion(stem + word)));
    this.#completions.replaceChildren(...buttons);
    this.#announce(offered.join(", "));
  }

  /** @param {string} line */
  #acceptCompletion(line) {
    this.#input.value = `${line} `;
    this.withdrawCompletions();
    this.focus();
  }

  /** @param {string} text For a screen reader alone. */
  #announce(text) {
    part("announcement").textContent = text;
  }

  withdrawCompletions() {
    this.#completing = undefined;
    this.#completions.replaceChildren();
    this.#announce("");
  }

  #askForCompletion() {
    if (this.isSecret) return;
    this.#completing = this.#input.value;
    this.#actions.complete(this.#completing);
  }

  #submit() {
    if (!this.#actions.submit(this.#input.value)) return;
    this.empty();
    this.#recalled = this.#earlier.length;
  }

  /** @param {1 | -1} step */
  #recall(step) {
    if (this.#recalled >= this.#earlier.length) this.#draft = this.#input.value;
    this.#recalled = Math.max(0, Math.min(this.#earlier.length, this.#recalled + step));
    this.#input.value = this.#earlier[this.#recalled] ?? this.#draft;
    this.withdrawCompletions();
  }

  /** @param {KeyboardEvent} event */
  #press(event) {
    const { key } = event;
    if (event.isComposing) return;
    if (key === "Enter") this.#submit();
    else if (key === "Tab" && !event.shiftKey && this.#doesTabComplete()) this.#askForCompletion();
    else if (key === "ArrowUp" && !this.isSecret) this.#recall(-1);
    else if (key === "ArrowDown" && !this.isSecret) this.#recall(1);
    else if (key === "PageUp") this.#actions.page(-1);
    else if (key === "PageDown") this.#actions.page(1);
    else return;
    event.preventDefault();
  }

  /** Only in mid-word, and only once, so that Tab can always be used to leave the field. @returns {boolean} */
  #doesTabComplete() {
    const { value } = this.#input;
    return /\S$/.test(value) && value !== this.#completing && !this.isSecret;
  }

  /** The browser would run pasted lines together, so they become a chain of commands. @param {ClipboardEvent} event */
  #paste(event) {
    const pasted = event.clipboardData.getData("text").split(/[\r\n]+/);
    const lines = pasted.map((line) => line.trim()).filter((line) => line !== "");
    if (lines.length < 2 || this.isSecret) return;
    event.preventDefault();
    // They may be from a transcript, where each follows a prompt.
    const chain = lines.map((line) => line.replace(/^>\s*|\.$/g, "")).join(". ");
    this.#input.setRangeText(chain, this.#input.selectionStart, this.#input.selectionEnd, "end");
  }

  /** A letter goes into the field wherever the focus is. @param {KeyboardEvent} event */
  #catchTyping({ key, target, ctrlKey, metaKey }) {
    const isTyping = /^(\S|Backspace|Dead)$/u.test(key) && !ctrlKey && !metaKey;
    if (isTyping && !target.closest("input, dialog")) this.focus();
  }
}

/** @type {(words: string[]) => string} */
function sharedStart(words) {
  let shared = "";
  for (const letter of words[0]) {
    if (!words.every((word) => word.startsWith(shared + letter))) break;
    shared += letter;
  }
  return shared;
}
