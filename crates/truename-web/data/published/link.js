// The link to the engine in this page: starting and resuming, real time, and keeping every turn.
//
// 1. An engine is started from the autosave, if the browser has one, and the story is shown again.
// 2. Each line goes to it with the time that has passed. So does a wait, when a timer is due.
// 3. From each answer, the events go to the player, and the autosave, saves and story to the store.
// 4. If the browser stops the engine, another starts from the last autosave.
//
// Typing `take lamp` two seconds after the last turn sends `{line: {text: "take lamp", after: 2000}}`.

/** Timers run no more often than this, in milliseconds, so that a fast one leaves the page usable. */
const SHORTEST_WAIT = 100;
/** The game is told the time at least this often, so a far longer gap means a computer that slept. */
const LONGEST_WAIT = 60_000;

class EngineLink {
  player = new Player(this);
  #game = part("game").dataset;
  #storage = new GameStorage(this.#game);
  #menu = new SavesMenu(this);
  #seed = this.#game.seed ?? crypto.getRandomValues(new BigUint64Array(1))[0].toString();
  /** Unless it is starting, or another tab has the game. @type {Engine | undefined} */
  #engine;
  /** As they stand, whether or not the browser has kept them. @type {Record<string, string>} */
  #saves = {};
  /** @type {string | null} */
  #autosave = null;
  /** The keys that the browser has refused to keep. @type {Set<string>} */
  #unstored = new Set();
  /** The player has been told that the browser is not keeping the game. */
  #hasWarned = false;
  /** Another tab has the game. */
  #hasGivenWay = false;
  /** The story that the browser has ends at a pause. */
  #isStoredAtAPause = false;
  /** An autosave that cannot be read is in the way, with no room to move it, and has yet to be downloaded. */
  #isBlocked = false;
  /** When the game was last told the time. */
  #clock = 0;
  /** The world stands still while the player cannot see all that it has said. */
  #isTimePassing = false;
  /** @type {number | undefined} */
  #timer;

  constructor() {
    this.#storage.onChange(() => this.#giveWay());
    document.addEventListener("visibilitychange", () => this.#tellTheTime());
    document.addEventListener(ATTENTION_CHANGED, () => {
      // The reader may have gone on from the pause, which is no turn.
      if (this.#isStoredAtAPause && this.#engine) this.#storeStory();
      this.#tellTheTime();
    });
    addEventListener("beforeunload", (event) => {
      if (this.#unstored.size) event.preventDefault();
    });
    this.#restart();
  }

  /** @type {Link["send"]} */
  send({ line, complete }) {
    if (!this.#engine) return false;
    if (line === undefined) this.ask({ complete: complete.toWellFormed() });
    else this.ask({ line: { text: line.toWellFormed(), after: this.#takeElapsed() } });
    return true;
  }

  /** Puts a request to the engine, and acts on its answer. @type {(request: object | string) => Answer} */
  ask(request) {
    if (!this.#engine) return { refusal: "the game is not running" };
    let answer;
    try {
      answer = this.#engine.ask(request);
    } catch (error) {
      this.#recover(error, request);
      return { refusal: "it was too much for this browser" };
    }
    this.#actOn(answer);
    return answer;
  }

  downloadSave() {
    const { result } = this.ask("export");
    if (result) download(`${fileStem()}.save`, result);
  }

  /** @param {string} name */
  forgetSave(name) {
    if (!this.#engine) return;
    delete this.#saves[name];
    this.#storage.remove(`saves/${name}`);
    this.#unstored.delete(`saves/${name}`);
    this.ask({ forget: name });
    this.#showSaves();
    part("save-name").focus();
  }

  #restart() {
    this.#stop();
    this.#begin().catch((error) => this.#fail(error));
  }

  /** Takes up whatever the browser has kept. */
  async #begin() {
    const { player } = this;
    player.forget();
    this.#unstored.clear();
    this.#hasWarned = false;
    this.#hasGivenWay = false;
    this.#isStoredAtAPause = false;
    this.#saves = this.#storage.saves();
    this.#autosave = this.#storage.get("autosave");
    const answer = await this.#resumeOrStartAfresh();
    if (!answer) return;
    if (answer.refusal) throw new Error(answer.refusal);
    player.setPlaying(true);
    player.setUsable(true);
    if (this.#autosave) this.#recallStory();
    else this.#showCover();
    this.#actOn(answer);
    if (!this.#storage.works) this.#warn();
    if (this.#storage.hasANamesake) this.#offerNamesake();
    this.#showSaves();
    // A page in a frame must not take the keyboard from the page around it.
    if (hasKeyboard() && window === window.top) player.field.focus();
  }

  /** @returns {Promise<Answer | undefined>} */
  async #resumeOrStartAfresh() {
    const autosave = this.#autosave;
    const resumed = await this.#startEngine();
    if (!autosave || !resumed?.refusal) return resumed;
    this.#autosave = null;
    const fresh = await this.#startEngine();
    // If a new game cannot start either, the autosave was not to blame.
    if (this.#engine) this.#setAside(autosave, resumed.refusal);
    return fresh;
  }

  /**
   * Starts a fresh engine at the autosave. There is no answer if another tab plays on in the meantime.
   * @type {(replays?: boolean) => Promise<Answer | undefined>}
   */
  async #startEngine(replays = true) {
    const engine = await Engine.start();
    if (this.#hasGivenWay) return undefined;
    let answer;
    try {
      answer = engine.ask({ start: { seed: this.#seed, saves: this.#saves, autosave: this.#autosave, replays } });
    } catch (error) {
      // The autosave's steps were too much for this browser. Without them, `undo` starts afresh.
      if (replays && this.#autosave) return this.#startEngine(false);
      throw error;
    }
    if (!answer.refusal) this.#setEngine(engine);
    this.#clock = performance.now();
    return answer;
  }

  /** @param {Engine | undefined} engine */
  #setEngine(engine) {
    this.#engine = engine;
    for (const id of ["download-save", "load-save"]) part(id).disabled = !engine;
  }

  #showCover() {
    const cover = part("about").querySelector(".cover");
    if (cover) this.player.log.showCover(cover.cloneNode());
  }

  #recallStory() {
    const { story, pause } = this.#storage.story();
    this.player.recall(story, "You are back where you left off. To begin again, type “restart”.", pause);
    this.#isStoredAtAPause = this.player.isPaused;
  }

  /** Only the player can tell an earlier version from a stranger's game with the same id. */
  #offerNamesake() {
    this.player.notify("This browser has kept a game that may be from an earlier version of this one.", {
      "Go on with it": () => {
        if (this.#storage.adoptNamesake()) this.#restart();
        else this.player.notify("This browser has no room for a copy of that game.");
      },
      "No, start afresh": () => this.player.withdrawNotice(),
    });
  }

  /** A new game is about to take its key. @type {(autosave: string, reason: string) => void} */
  #setAside(autosave, reason) {
    this.#isBlocked = !this.#storage.setAside(autosave);
    const outcome = this.#isBlocked
      ? "This is a new game, which will not be kept until you download that one."
      : "It has been set aside, and this is a new game.";
    // This notice says so already, and must not be replaced.
    if (this.#isBlocked) this.#hasWarned = true;
    this.player.notify(`The game that this browser had kept could not be read: ${reason}. ${outcome}`, {
      "Download it": () => {
        download(`${fileStem()}-unreadable.json`, autosave);
        this.#isBlocked = false;
      },
      Close: () => this.player.withdrawNotice(),
    });
  }

  /** @param {Answer} answer */
  #actOn({ events, notes, autosave, saves, next_timer: nextTimer }) {
    for (const note of notes) console.info(note);
    this.player.receive(events);
    for (const [name, text] of Object.entries(saves)) this.#keepSave(name, text);
    if (autosave) {
      this.#autosave = autosave;
      if (this.#store("autosave", autosave)) this.#storeStory();
      else this.#isStoredAtAPause = false;
    }
    if (events.some((event) => event.quit)) this.#sayGoodbye();
    this.#setTimer(nextTimer);
  }

  /** @type {(name: string, text: string) => void} */
  #keepSave(name, text) {
    this.#saves[name] = text;
    if (!this.#store(`saves/${name}`, text)) {
      this.player.remark("This browser could not keep that save, so it will last only until the page closes.");
    }
    this.#showSaves();
  }

  /** Only while the browser has the latest autosave, or a reload would show turns that it has lost. */
  #storeStory() {
    this.#storage.keepStory(this.player.story, this.player.pause);
    this.#isStoredAtAPause = this.player.isPaused;
  }

  #sayGoodbye() {
    if (this.#unstored.has("autosave")) this.player.remark("Download a save file from the menu before you close this page.");
    else this.player.remark("Your place is kept. You can close this page, or play on.");
  }

  /** @param {number | null} nextTimer In milliseconds from when the game was last told the time. */
  #setTimer(nextTimer) {
    clearTimeout(this.#timer);
    this.#isTimePassing = !document.hidden && !this.player.isPaused && !part("menu").open;
    if (nextTimer === null || !this.#isTimePassing) return;
    const due = nextTimer - (performance.now() - this.#clock);
    const wait = Math.min(Math.max(due, SHORTEST_WAIT), LONGEST_WAIT);
    this.#timer = setTimeout(() => this.#tellTheTime(), wait);
  }

  #tellTheTime() {
    this.ask({ wait: { after: this.#takeElapsed() } });
  }

  /** The game's time since this was last called. A computer that was asleep counts little of it. @returns {number} */
  #takeElapsed() {
    const elapsed = Math.floor(performance.now() - this.#clock);
    this.#clock += elapsed;
    return this.#isTimePassing ? Math.min(elapsed, 2 * LONGEST_WAIT) : 0;
  }

  /** @type {(key: string, text: string) => boolean} */
  #store(key, text) {
    const mayWrite = key !== "autosave" || !this.#isBlocked;
    if (!mayWrite || !this.#storage.set(key, text)) {
      this.#unstored.add(key);
      this.#warn();
      return false;
    }
    this.#unstored.delete(key);
    if (this.#hasWarned && !this.#unstored.size) this.#withdrawWarning();
    return true;
  }

  #warn() {
    if (this.#hasWarned) return;
    this.#hasWarned = true;
    this.#showSaves();
    this.player.notify("This browser is not keeping your game. Download a save before you leave.", {
      "Download a save": () => this.downloadSave(),
      Close: () => this.player.withdrawNotice(),
    });
  }

  #withdrawWarning() {
    this.#hasWarned = false;
    this.#showSaves();
    this.player.withdrawNotice();
  }

  #showSaves() {
    this.#menu.show(Object.keys(this.#saves), !this.#hasWarned);
  }

  #stop() {
    this.#setEngine(undefined);
    clearTimeout(this.#timer);
    this.player.setUsable(false);
  }

  /** Two tabs would each write over the other's turns. */
  #giveWay() {
    this.#hasGivenWay = true;
    part("menu").close();
    this.#stop();
    this.player.notify("This game has gone on in another tab.", { "Go on here": () => this.#restart() });
  }

  /**
   * The browser stops an engine whose calls nest too deeply or that has no memory left, and it is then
   * good for nothing. Another takes over from the last turn.
   * @type {(error: Error, request: object | string) => Promise<void>}
   */
  async #recover(error, request) {
    console.info(error);
    this.#stop();
    try {
      const answer = await this.#startEngine();
      if (!answer) return;
      if (answer.refusal) throw new Error(answer.refusal);
      if (request.line) this.player.receive([{ typed: request.line.text }]);
      this.player.remark("That was too much for this browser, so it was undone.");
      this.player.setUsable(true);
      // The player has read the rest. No timer is set, or one that did this would do it again and again.
      const events = answer.events.filter((event) => isAStatus(event) || event.ready);
      this.#actOn({ ...answer, events, next_timer: null });
    } catch (error) {
      this.#fail(error);
    }
  }

  /** @param {Error} error */
  #fail(error) {
    this.#stop();
    part("loading").textContent = "";
    this.player.notify(`The game could not start: ${error.message}. It needs a whole copy of its page, and a browser from 2024 or later.`);
  }
}

part("credits").ontoggle = async () => {
  part("licences").textContent = await gunzipped("licence-texts").text();
};
new EngineLink();
