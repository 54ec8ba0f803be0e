// The story as it is shown: text, pauses, the buttons that answer a question, and names to tap.

const MOST_LINES_SHOWN = 2000;
/** The event for a pause that has ended, or a menu that has opened or closed. */
const ATTENTION = "attention";

/** @typedef {{text?: string, heading?: string, runs?: {text: string, styles: string[]}[], speech?: boolean, pause?: boolean, typed?: string, aside?: string, ready?: boolean, choices?: string[], menu?: boolean, offer?: string, names?: string[]}} LogEvent */

class Log {
  scroller = new Scroller();
  #log = part("log");
  /** The passages since the last prompt. @type {HTMLElement[]} */
  #answer = [];
  /** What follows a pause, while there is one. @type {LogEvent[] | undefined} */
  #held;
  #choose;

  /**
   * @param {(line: string) => void} choose Sends a line that was picked with a button.
   * @param {(name: string) => void} tap
   */
  constructor(choose, tap) {
    this.#choose = choose;
    this.#log.onclick = ({ target, detail }) => {
      const name = target.closest(".name");
      if (name && detail < 2 && getSelection().isCollapsed) tap(name.textContent.toLowerCase());
    };
  }

  /** @returns {boolean} */
  get isPaused() {
    return this.#held !== undefined;
  }

  /** @param {LogEvent[]} events */
  add(events) {
    if (!events.length) return;
    // Another player does not wait for this one to read on.
    if (events.some((event) => event.speech)) while (this.goOn());
    for (const event of events) {
      if (this.#held) this.#held.push(event);
      else this.#show(event);
    }
    while (this.#log.children.length > MOST_LINES_SHOWN) this.#log.firstChild.remove();
    this.scroller.settle();
  }

  /** Shows an earlier sitting's text. A screen reader is not read all of that. @param {LogEvent[]} events */
  recall(events) {
    this.#log.setAttribute("aria-live", "off");
    this.add(events.map((event) => ({ ...event, pause: false })));
    setTimeout(() => this.#log.removeAttribute("aria-live"), 500);
  }

  /** @param {HTMLImageElement} cover */
  showCover(cover) {
    this.#log.append(cover);
    this.scroller.keepInView(cover);
  }

  /** Shows what follows a pause, up to the next. @returns {boolean} False if there was none. */
  goOn() {
    const held = this.#held;
    if (!held) return false;
    this.#held = undefined;
    const pause = this.#log.querySelector(".pause");
    const last = pause.previousElementSibling;
    this.#release(pause);
    pause.remove();
    this.scroller.follow();
    this.scroller.keepInView(last);
    this.add(held);
    document.dispatchEvent(new Event(ATTENTION));
    return true;
  }

  /** Names in the text so far mean nothing in another room. */
  forgetNames() {
    for (const name of this.#log.querySelectorAll(".name")) name.className = "";
  }

  clear() {
    this.#log.replaceChildren();
    this.#answer = [];
    this.#held = undefined;
    this.scroller.follow();
  }

  /** @param {LogEvent} event */
  #show(event) {
    if (event.typed !== undefined) this.#showTyped(event.typed);
    if (event.aside) this.#log.append(element("p", event.aside, "aside"));
    if (event.heading) this.#showPassage("h2", event.heading, event);
    if (event.text) this.#showPassage("p", event.text, event);
    if (event.ready) this.#prompt(event);
    if (event.pause) {
      this.#log.append(button("Continue", () => this.goOn(), "pause"));
      this.#held = [];
    }
  }

  /** @param {string} text */
  #showTyped(text) {
    this.#withdrawChoices();
    const line = element("p", text, "typed");
    this.#log.append(line);
    this.#answer = [];
    this.scroller.keepInView(line);
  }

  /** @type {(tag: string, text: string, event: LogEvent) => void} */
  #showPassage(tag, text, { runs = [{ text, styles: [] }], speech }) {
    const passage = element(tag, "", speech ? "speech" : "");
    for (const run of runs) passage.append(element("span", run.text, run.styles.map((style) => `style-${style}`).join(" ")));
    passage.lastChild.textContent = passage.lastChild.textContent.trimEnd();
    // A passage that is indented is one of a list.
    if (text.startsWith("  ")) passage.classList.add("listed");
    if (!this.#log.firstChild) this.scroller.keepInView(passage);
    this.#log.append(passage);
    // What others say between a player's lines could be without end.
    if (this.#answer.length < MOST_LINES_SHOWN) this.#answer.push(passage);
  }

  /** @param {LogEvent} prompt */
  #prompt({ choices = [], menu, offer, names = [] }) {
    const answer = this.#answer.splice(0).filter((passage) => passage.matches("p:not(.speech)"));
    if (names.length) markNames(answer, names);
    if (!choices.length && !offer) return;
    this.#withdrawChoices();
    const group = element("div", "", "choices");
    group.setAttribute("role", "group");
    group.setAttribute("aria-label", "Choices");
    for (const [index, choice] of choices.entries()) {
      const label = menu ? `${index + 1}. ${choice}` : choice;
      // The button takes the place of the menu's line.
      if (menu) answer.findLast((passage) => passage.textContent.trim() === label)?.remove();
      group.append(this.#choice(label, menu ? `${index + 1}` : choice));
    }
    if (offer && !choices.length) group.append(this.#choice(offer, offer));
    group.classList.toggle("options", Boolean(menu));
    this.#log.append(group);
  }

  /** @type {(label: string, line: string) => HTMLButtonElement} */
  #choice(label, line) {
    // The second click of a double one would land on the next question's answer.
    return button(label, ({ detail }) => detail < 2 && this.#choose(line));
  }

  /** A menu's options stay as text, since the number that was typed means nothing without them. */
  #withdrawChoices() {
    for (const group of this.#log.querySelectorAll(".choices")) {
      this.#release(group);
      const options = group.matches(".options") ? [...group.children] : [];
      group.replaceWith(...options.map((option) => element("p", `  ${option.textContent}`, "listed past")));
    }
  }

  /** Moves the focus out of something that is about to go. @param {HTMLElement} going */
  #release(going) {
    if (going.contains(document.activeElement)) (hasKeyboard() ? part("line") : this.#log).focus({ preventScroll: true });
  }
}

/**
 * Marks each name where it stands as whole words. They are no links, since to a keyboard or a screen
 * reader they would only be in the way.
 * @type {(passages: HTMLElement[], names: string[]) => void}
 */
function markNames(passages, names) {
  const longestFirst = [...names].sort((one, other) => other.length - one.length);
  const escaped = longestFirst.map((name) => name.replace(/[$()*+.?[\\\]^{|}]/g, "\\$&"));
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])(${escaped.join("|")})(?![\\p{L}\\p{N}])`, "iu");
  for (const run of passages.flatMap((passage) => [...passage.children])) {
    const pieces = run.textContent.split(pattern);
    run.replaceChildren(...pieces.map((piece, index) => (index % 2 ? element("span", piece, "name") : piece)));
  }
}
