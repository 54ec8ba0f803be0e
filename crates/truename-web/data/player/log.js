// The story as it is shown: text, the buttons that end a pause or answer a question, and names to tap.
//
// Passages are added as they come. A `ready` event ends an answer, and says which of its words are
// names and what can be chosen. After `{text: "A lamp is here."}`, `{ready: true, names: ["lamp"]}`
// underlines "lamp".

/** A browser grows slow at laying out many more. The transcript keeps the rest. */
const MOST_LINES_SHOWN = 2000;
/** In milliseconds. A screen reader takes in a change some time after it is made. */
const SILENCE_AFTER_RECALL = 500;

/**
 * @typedef {object} LogEvent
 * @property {string} [text]
 * @property {string} [heading]
 * @property {{text: string, styles: string[]}[]} [runs] The text or the heading, in styled pieces.
 * @property {boolean} [speech] It holds another player's words.
 * @property {boolean} [pause]
 * @property {string} [typed] The line that is being answered.
 * @property {string} [aside] The page's own words.
 * @property {boolean} [ready] The answer is over. The remaining properties come with this.
 * @property {string[]} [choices]
 * @property {boolean} [menu] The choices are a menu's numbered options.
 * @property {string} [offer]
 * @property {string[]} [names]
 */

class Log {
  scroller = new Scroller();
  #log = part("log");
  /** The passages since the last prompt. @type {HTMLElement[]} */
  #answer = [];
  #actions;

  /** @param {{choose: (line: string) => void, tap: (name: string) => void, readOn: () => void}} actions */
  constructor(actions) {
    this.#actions = actions;
    this.#log.onclick = (click) => {
      const name = click.target.closest(".name");
      const isSelecting = isRepeated(click) || !getSelection().isCollapsed;
      if (name && !isSelecting) actions.tap(name.textContent.toLowerCase());
    };
  }

  /** @param {LogEvent[]} events Only the last may be a pause. */
  add(events) {
    if (!events.length) return;
    for (const event of events) this.#show(event);
    while (this.#log.children.length > MOST_LINES_SHOWN) this.#log.firstChild.remove();
    this.scroller.settle();
  }

  /** Shows an earlier sitting's text. A screen reader is not read all of that. @param {LogEvent[]} events */
  recall(events) {
    this.#log.setAttribute("aria-live", "off");
    this.add(events.map((event) => ({ ...event, pause: false })));
    setTimeout(() => this.#log.removeAttribute("aria-live"), SILENCE_AFTER_RECALL);
  }

  /** @param {HTMLImageElement} cover */
  showCover(cover) {
    this.#log.append(cover);
    this.scroller.keepInView(cover);
  }

  /** Takes the Continue button away. The last line before it stays in view as more is added. */
  endPause() {
    const pause = this.#log.querySelector(".pause");
    this.scroller.follow();
    this.scroller.keepInView(pause.previousElementSibling);
    this.#moveFocusOutOf(pause);
    pause.remove();
  }

  /** Names in the text so far mean nothing in another room. */
  forgetNames() {
    for (const name of this.#log.querySelectorAll(".name")) name.className = "";
  }

  clear() {
    this.#log.replaceChildren();
    this.#answer = [];
    this.scroller.follow();
  }

  /** @param {LogEvent} event */
  #show(event) {
    if (event.typed !== undefined) this.#showTyped(event.typed);
    if (event.aside) this.#log.append(element("p", event.aside, "aside"));
    if (event.heading) this.#showPassage("h2", event.heading, event);
    if (event.text) this.#showPassage("p", event.text, event);
    if (event.ready) this.#endAnswer(event);
    if (event.pause) this.#log.append(button("Continue", () => this.#actions.readOn(), "pause"));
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
    for (const run of runs) {
      const classes = run.styles.map((style) => `style-${style}`);
      passage.append(element("span", run.text, classes.join(" ")));
    }
    passage.lastChild.textContent = passage.lastChild.textContent.trimEnd();
    // A passage that is indented is one of a list.
    if (text.startsWith("  ")) passage.classList.add("listed");
    if (!this.#log.firstChild) this.scroller.keepInView(passage);
    this.#log.append(passage);
    // What others say between a player's lines could be without end.
    if (this.#answer.length < MOST_LINES_SHOWN) this.#answer.push(passage);
  }

  /** @param {LogEvent} ready */
  #endAnswer({ choices = [], menu, offer, names = [] }) {
    const narration = this.#answer.filter((passage) => passage.matches("p:not(.speech)"));
    this.#answer = [];
    if (names.length) markNames(narration, names);
    if (menu && choices.length) this.#showOptions(choices, narration);
    else if (choices.length) this.#showChoices(choices.map((choice) => this.#choice(choice, choice)));
    else if (offer) this.#showChoices([this.#choice(offer, offer)]);
  }

  /** Each button takes the place of its line in the menu's text. @type {(options: string[], passages: HTMLElement[]) => void} */
  #showOptions(options, passages) {
    const buttons = [];
    for (const [index, option] of options.entries()) {
      const number = `${index + 1}`;
      const label = `${number}. ${option}`;
      passages.findLast((passage) => passage.textContent.trim() === label)?.remove();
      buttons.push(this.#choice(label, number));
    }
    this.#showChoices(buttons, "choices options");
  }

  /** @type {(buttons: HTMLButtonElement[], className?: string) => void} */
  #showChoices(buttons, className = "choices") {
    this.#withdrawChoices();
    const group = element("div", "", className);
    group.setAttribute("role", "group");
    group.setAttribute("aria-label", "Choices");
    group.append(...buttons);
    this.#log.append(group);
  }

  /** @type {(label: string, line: string) => HTMLButtonElement} */
  #choice(label, line) {
    return button(label, (click) => {
      // The second click of a double one would land on the next question's answer.
      if (!isRepeated(click)) this.#actions.choose(line);
    });
  }

  /** A menu's options stay as text, since the number that was typed means nothing without them. */
  #withdrawChoices() {
    for (const group of this.#log.querySelectorAll(".choices")) {
      this.#moveFocusOutOf(group);
      const options = group.matches(".options") ? [...group.children] : [];
      group.replaceWith(...options.map((option) => element("p", `  ${option.textContent}`, "listed past")));
    }
  }

  /** @param {HTMLElement} going Something that is about to be removed. */
  #moveFocusOutOf(going) {
    if (!going.contains(document.activeElement)) return;
    const next = hasKeyboard() ? part("line") : this.#log;
    next.focus({ preventScroll: true });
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
    // The pattern has a group, so every second piece is a name.
    const pieces = run.textContent.split(pattern);
    run.replaceChildren(...pieces.map((piece, index) => (index % 2 ? element("span", piece, "name") : piece)));
  }
}
