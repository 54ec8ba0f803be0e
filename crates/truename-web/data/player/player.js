// The player, which a server's client and a published page share.
//
// 1. A line that is typed or tapped goes out through the link, as `{line}`. Tab sends `{complete}`.
// 2. The link hands back events, which docs/hosting.md lists.
// 3. They are shown in order, up to the first pause. The rest wait for the reader, and so does the
//    status, which would give away what they say.
//
// For `[{text: "You fall.", pause: true}, {heading: "Pit"}, {room: "Pit", exits: [], …}]`, the page
// shows "You fall." and a Continue button. After that, it shows the heading and names the new room.

/**
 * @typedef {object} Link
 * @property {(message: {line: string} | {complete: string}) => boolean} send False if it could not.
 */

/** @typedef {{status?: Status, unread: LogEvent[]}} Pause The status from before it, and what follows it. */

/** A busy server could otherwise fill the memory of a tab that is left open. */
const MOST_EVENTS_KEPT = 100_000;
/** Drawing a whole long story would delay the start. The transcript still has all of it. */
const MOST_EVENTS_RECALLED = 300;

class Player {
  /** All that has been shown, for the transcript. @type {LogEvent[]} */
  story = [];
  log = new Log({
    choose: (line) => this.choose(line),
    tap: (name) => this.#tap(name),
    readOn: () => this.#readOn(),
  });
  field = new Field({
    submit: (line) => this.#submit(line),
    complete: (line) => this.#askForCompletion(line),
    page: (direction) => this.log.scroller.page(direction),
  });
  #statusPanel = new StatusPanel((way) => this.#takeExit(way));
  /** The one that is shown. @type {Status | undefined} */
  #status;
  /** What follows a pause, while there is one. @type {object[] | undefined} */
  #unread;
  #link;

  /** @param {Link} link */
  constructor(link) {
    this.#link = link;
    setUpMenu(() => this.story);
    part("items").onclick = () => this.choose("inventory");
  }

  /** @returns {boolean} */
  get isPaused() {
    return this.#unread !== undefined;
  }

  /** What a later sitting needs, to wait where this one does. @returns {Pause | undefined} */
  get pause() {
    if (!this.#unread) return undefined;
    return { status: this.#status, unread: this.#unread.filter((event) => isOfTheStory(event) || event.pause) };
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
   * Shows something that must not scroll away.
   * @type {(text: string, actions?: Record<string, () => void>) => void}
   */
  notify(text, actions = {}) {
    const buttons = Object.entries(actions).map(([label, act]) => button(label, act));
    part("notice").replaceChildren(element("span", text), ...buttons);
  }

  withdrawNotice() {
    part("notice").replaceChildren();
  }

  /** @param {object[]} events */
  receive(events) {
    for (const event of events) {
      if (event.words) this.field.complete(event);
      if (event.typed !== undefined) this.field.remember(event.typed);
    }
    // Another player does not wait for this one to read on, nor does text pile up without end.
    if (events.some((event) => event.speech) || this.#unread?.length > MOST_EVENTS_KEPT) this.#skipPauses();
    // A status is true only after all of the text that it came with.
    this.#present([...events.filter((event) => !isAStatus(event)), ...events.filter(isAStatus)]);
  }

  /**
   * Takes up the story of an earlier sitting, with a greeting that is no part of it.
   * @type {(story: LogEvent[], greeting: string, pause?: Pause) => void}
   */
  recall(story, greeting, pause) {
    for (const event of story) {
      if (event.typed !== undefined) this.field.remember(event.typed);
      this.#keep(event);
    }
    this.log.recall(story.slice(-MOST_EVENTS_RECALLED));
    this.log.add([{ aside: greeting }]);
    if (!pause) return;
    if (pause.status) this.#showStatus(pause.status);
    this.#present([{ pause: true }, ...pause.unread]);
  }

  /** Adds the page's own words to the log. @param {string} text */
  remark(text) {
    this.receive([{ aside: text }]);
  }

  /** Sends a line that was picked and not typed. It is never the answer to a hidden question. @param {string} line */
  choose(line) {
    this.field.withdrawCompletions();
    if (!this.field.isSecret) this.#send(line);
  }

  /** Leaves nothing for the next person at this tab. */
  forget() {
    this.story = [];
    this.#status = undefined;
    this.#unread = undefined;
    this.log.clear();
    this.field.forget();
    this.#statusPanel.clear();
    this.withdrawNotice();
  }

  /** Shows events up to the first pause, unless there is a pause already. @param {object[]} events */
  #present(events) {
    if (this.#unread) {
      for (const event of events) this.#unread.push(event);
      return;
    }
    const pauseAt = events.findIndex((event) => event.pause);
    const due = pauseAt < 0 ? events : events.slice(0, pauseAt + 1);
    if (pauseAt >= 0) this.#unread = events.slice(pauseAt + 1);
    // The status goes first, since a new room forgets the names that are marked in the log.
    for (const event of due) {
      if (isAStatus(event)) this.#showStatus(event);
      if (event.ready) document.body.classList.toggle("in-a-menu", Boolean(event.menu));
      this.#keep(event);
    }
    this.log.add(due.filter((event) => isOfTheStory(event) || event.ready || event.pause));
  }

  /** @param {Status} status */
  #showStatus(status) {
    if (status.room !== this.#status?.room) this.log.forgetNames();
    this.#status = status;
    this.#statusPanel.show(status);
  }

  /** Shows what follows the pause, up to the next. */
  #readOn() {
    const unread = this.#unread;
    this.#unread = undefined;
    this.log.endPause();
    this.#present(unread);
    document.dispatchEvent(new Event(ATTENTION_CHANGED));
  }

  #skipPauses() {
    while (this.isPaused) this.#readOn();
  }

  /** @type {(line: string) => boolean} False if the line should stay in the field. */
  #submit(line) {
    if (line || !this.isPaused) return this.#send(line);
    this.#readOn();
    return true;
  }

  /** @type {(line: string) => boolean} False if it was not sent. */
  #send(line) {
    this.#skipPauses();
    this.log.scroller.follow();
    if (this.#fits(line)) return this.#link.send({ line });
    this.remark(`That line is too long, so it was not sent. The most is ${this.field.mostBytes / 1024} KiB.`);
    return false;
  }

  /** @param {string} line */
  #askForCompletion(line) {
    if (this.#fits(line)) this.#link.send({ complete: line });
  }

  /** At a pause, the exits that are shown may be those of a room that has been left. @param {string} way */
  #takeExit(way) {
    if (this.isPaused) this.#readOn();
    else this.choose(way);
  }

  /** @param {string} name */
  #tap(name) {
    if (this.field.isEmpty) this.choose(`examine ${name}`);
    else if (!this.field.isSecret) this.field.append(name);
  }

  /** @param {object} event */
  #keep(event) {
    if (isOfTheStory(event)) this.story.push(event);
    // By half, so that the story is not copied again for every later event.
    if (this.story.length > MOST_EVENTS_KEPT) this.story = latest(this.story, MOST_EVENTS_KEPT / 2);
  }

  /** @type {(line: string) => boolean} */
  #fits(line) {
    return new TextEncoder().encode(line).length <= this.field.mostBytes;
  }
}

/** @type {(event: object) => boolean} */
function isOfTheStory(event) {
  return event.typed !== undefined || Boolean(event.text || event.heading || event.aside);
}

/** @type {(event: object) => boolean} */
function isAStatus(event) {
  return event.exits !== undefined;
}

/** The end of a story, which says that it is only that. @type {(story: LogEvent[], count: number) => LogEvent[]} */
function latest(story, count) {
  if (story.length <= count) return story;
  return [{ aside: "The text before this was too long to keep." }, ...story.slice(-count)];
}
