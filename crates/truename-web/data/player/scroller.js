// Where the log is scrolled to. It follows the newest line, unless the player is reading something
// earlier or would miss the start of an answer. Then a button says that there is more.

/** A log this near its end, in pixels, is at its end. */
const NEAR_THE_END = 12;
/** In pixels, so that a line that is kept in view does not touch the top of the log. */
const MARGIN_ABOVE = 8;
/** Less than the log's whole height, so that the last lines read are still in view. */
const PAGE_FRACTION = 0.85;

class Scroller {
  #log = part("log");
  #more = part("more");
  #isFollowing = true;
  /** The log's, when it was last resized. */
  #height = 0;
  /** The line that is being answered, which stays in view. @type {HTMLElement | undefined} */
  #anchor;

  constructor() {
    this.#log.addEventListener("scroll", () => {
      // A log that shrinks, as when a phone's keyboard comes up, has not been scrolled by anyone.
      if (this.#log.clientHeight !== this.#height) return;
      this.#isFollowing = this.#isAtTheEnd();
      if (this.#isFollowing) this.#more.hidden = true;
    });
    new ResizeObserver(() => {
      this.#height = this.#log.clientHeight;
      if (this.#isFollowing) this.#log.scrollTop = this.#log.scrollHeight;
      if (this.#isAtTheEnd()) this.#more.hidden = true;
    }).observe(this.#log);
    this.#more.onclick = () => this.page(1);
  }

  /** The player has acted, and wants to see what comes of it. */
  follow() {
    this.#isFollowing = true;
  }

  /** @param {HTMLElement} line Where the text that is being added starts. */
  keepInView(line) {
    this.#anchor = line;
  }

  /** Call it when text has been added. */
  settle() {
    const log = this.#log;
    const furthest = this.#anchor?.isConnected ? this.#anchor.offsetTop - MARGIN_ABOVE : log.scrollHeight;
    if (this.#isFollowing) log.scrollTop = furthest;
    this.#anchor = undefined;
    this.#isFollowing = this.#isAtTheEnd();
    this.#more.hidden = this.#isFollowing;
  }

  /** @param {1 | -1} direction */
  page(direction) {
    this.#log.scrollBy(0, direction * PAGE_FRACTION * this.#log.clientHeight);
  }

  /** @returns {boolean} */
  #isAtTheEnd() {
    return this.#log.scrollHeight - this.#log.scrollTop - this.#log.clientHeight < NEAR_THE_END;
  }
}
