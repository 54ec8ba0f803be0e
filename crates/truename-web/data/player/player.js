// The player. It sends `{line}` and `{complete}` through its link, and the link hands it events.

/**
 * @typedef {object} Link
 * @property {(message: {line: string} | {complete: string}) => boolean} send False if it could not.
 */

/** A busy server could otherwise fill the memory of a tab that is left open. */
const MOST_OF_THE_STORY = 100_000;

class Player {
  /** All that has been shown, for the transcript. @type {LogEvent[]} */
  story = [];
  log = new Log((line) => this.choose(line), (name) => this.#tap(name));
  #status = new StatusPanel((way) => this.choose(way));
  field = new Field({
    submit: (line) => (!line && this.log.goOn()) || this.send(line),
    complete: (line) => this.#fits(line) && this.#link.send({ complete: line }),
    page: (direction) => this.log.scroller.page(direction),
  });
  #link;

  /** @param {Link} link */
  constructor(link) {
    this.#link = link;
    setUpMenu(() => this.story);
    part("items").onclick = () => this.choose("inventory");
  }

  /** Shows the story or, if not, the entrance. @param {boolean} isPlaying */
  setPlaying(isPlaying) {
    part("entrance").hidden = isPlaying;
    for (const id of ["story", "controls", "belongings", "items"]) part(id).hidden = !isPlaying;
  }

  /** Says whether lines can be sent now. What is being typed is kept. @param {boolean} isUsable */
  setUsable(isUsable) {
    document.body.classList.toggle("unusable", !isUsable);
    for (const id of ["send", "complete", "items"]) part(id).disabled = !isUsable;
    part("exits").inert = !isUsable;
  }

  /**
   * Shows something that must not scroll away, or with no text takes it down.
   * @type {(text?: string, actions?: Record<string, () => void>) => void}
   */
  notify(text, actions = {}) {
    const buttons = Object.entries(actions).map(([label, act]) => button(label, act));
    part("notice").replaceChildren(...(text ? [element("span", text), ...buttons] : []));
  }

  /** @param {object[]} events */
  receive(events) {
    for (const event of events) {
      if (event.exits && this.#status.show(event)) this.log.forgetNames();
      if (event.words) this.field.complete(event);
      if (event.ready) document.body.classList.toggle("in-a-menu", Boolean(event.menu));
      this.#keep(event);
    }
    this.log.add(events.filter((event) => isOfTheStory(event) || event.ready || event.pause));
  }

  /** Takes up the story of an earlier sitting. @param {LogEvent[]} story */
  recall(story) {
    story.forEach((event) => this.#keep(event));
    this.log.recall(story.slice(-300));
  }

  /** Adds the page's own words to the log. @param {string} text */
  remark(text) {
    this.receive([{ aside: text }]);
  }

  /** @type {(line: string) => boolean} False if it was not sent, and so should stay in the field. */
  send(line) {
    while (this.log.goOn());
    this.log.scroller.follow();
    if (this.#fits(line)) return this.#link.send({ line });
    this.remark(`That line is too long, so it was not sent. The most is ${this.field.mostBytes / 1024} KiB.`);
    return false;
  }

  /** Sends a line that was picked and not typed. It is never the answer to a hidden question. @param {string} line */
  choose(line) {
    this.field.withdrawCompletions();
    if (!this.field.isSecret) this.send(line);
  }

  /** Leaves nothing for the next person at this tab. */
  forget() {
    this.story = [];
    this.log.clear();
    this.field.forget();
    this.#status.clear();
    this.notify();
  }

  /** @param {object} event */
  #keep(event) {
    if (event.typed !== undefined) this.field.remember(event.typed);
    if (isOfTheStory(event)) this.story.push(event);
    if (this.story.length > MOST_OF_THE_STORY) this.story = latest(this.story, MOST_OF_THE_STORY / 2);
  }

  /** @type {(line: string) => boolean} */
  #fits(line) {
    return new TextEncoder().encode(line).length <= this.field.mostBytes;
  }

  /** @param {string} name */
  #tap(name) {
    if (this.field.isEmpty) this.choose(`examine ${name}`);
    else if (!this.field.isSecret) this.field.append(name);
  }
}

/** @type {(event: object) => boolean} */
function isOfTheStory(event) {
  return event.typed !== undefined || Boolean(event.text || event.heading || event.aside);
}

/** The end of a story, which says that it is only that. @type {(story: LogEvent[], count: number) => LogEvent[]} */
function latest(story, count) {
  return story.length > count ? [{ aside: "The text before this was too long to keep." }, ...story.slice(-count)] : story;
}
