// The link to the engine in this page: starting and resuming, real time, and keeping every turn.

/** Timers run no more often than this, in milliseconds. */
const SHORTEST_WAIT = 100;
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
  #hasWarned = false;
  #hasGivenWay = false;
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
    for (const change of ["visibilitychange", ATTENTION]) document.addEventListener(change, () => this.#wait());
    addEventListener("beforeunload", (event) => this.#unstored.size && event.preventDefault());
    this.#restart();
  }

  /** @type {Link["send"]} */
  send({ line, complete }) {
    if (!this.#engine) return false;
    this.ask(line === undefined ? { complete: complete.toWellFormed() } : { line: { text: line.toWellFormed(), after: this.#elapsed() } });
    return true;
  }

  /** Puts a request to the engine, and acts on its response. @type {(request: object | string) => Answer} */
  ask(request) {
    if (!this.#engine) return { refusal: "the game is not running" };
    let response;
    try {
      response = this.#engine.ask(request);
    } catch (error) {
      this.#recover(error, request);
      return { refusal: "it was too much for this browser" };
    }
    this.#follow(response);
    return response;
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
    const player = this.player;
    player.forget();
    this.#hasGivenWay = false;
    this.#saves = this.#storage.saves();
    this.#autosave = this.#storage.get("autosave");
    let response = await this.#start();
    if (response?.refusal && this.#autosave) {
      const [unreadable, reason] = [this.#autosave, response.refusal];
      this.#autosave = null;
      response = await this.#start();
      if (this.#engine) this.#setAside(unreadable, reason);
    }
    if (!response) return;
    if (response.refusal) throw new Error(response.refusal);
    player.setPlaying(true);
    player.setUsable(true);
    if (this.#autosave) this.#showResumption();
    else this.#showCover();
    this.#follow(response);
    if (!this.#storage.works) this.#warn();
    if (this.#storage.hasANamesake) this.#offerNamesake();
    this.#showSaves();
    // A page in a frame must not take the keyboard from the page around it.
    if (hasKeyboard() && window === window.top) player.field.focus();
  }

  /**
   * Starts a fresh engine at the autosave, unless another tab plays on in the meantime.
   * @type {(replays?: boolean) => Promise<Answer | undefined>}
   */
  async #start(replays = true) {
    const engine = await Engine.start();
    if (this.#hasGivenWay) return undefined;
    let response;
    try {
      response = engine.ask({ start: { seed: this.#seed, saves: this.#saves, autosave: this.#autosave, replays } });
    } catch (error) {
      if (replays && this.#autosave) return this.#start(false);
      throw error;
    }
    if (!response.refusal) this.#engine = engine;
    part("download-save").disabled = part("load-save").disabled = false;
    this.#clock = performance.now();
    return response;
  }

  #showCover() {
    const cover = part("about").querySelector(".cover");
    if (cover) this.player.log.showCover(cover.cloneNode());
  }

  #showResumption() {
    this.player.recall(this.#storage.story());
    // It is no part of the story, or each reload would add one.
    this.player.log.add([{ aside: "You are back where you left off. To begin again, type “restart”." }]);
  }

  /** Only the player can tell an earlier version from a stranger's game with the same id. */
  #offerNamesake() {
    const adopt = () => (this.#storage.adoptNamesake() ? this.#restart() : this.player.notify("This browser has no room for a copy of that game."));
    this.player.notify("This browser has kept a game that may be from an earlier version of this one.", {
      "Go on with it": adopt,
      "No, start afresh": () => this.player.notify(),
    });
  }

  /** A new game is about to take its key. @type {(autosave: string, reason: string) => void} */
  #setAside(autosave, reason) {
    this.#isBlocked = !this.#storage.setAside(autosave);
    const outcome = this.#isBlocked ? "This is a new game, which will not be kept until you download that one." : "It has been set aside, and this is a new game.";
    // This notice says so already, and must not be replaced.
    this.#hasWarned ||= this.#isBlocked;
    this.player.notify(`The game that this browser had kept could not be read: ${reason}. ${outcome}`, {
      "Download it": () => {
        download(`${fileStem()}-unreadable.json`, autosave);
        this.#isBlocked = false;
      },
      Close: () => this.player.notify(),
    });
  }

  /** @param {Answer} response */
  #follow({ events, notes, autosave, saves, next_timer: nextTimer }) {
    const player = this.player;
    notes.forEach((note) => console.info(note));
    player.receive(events);
    for (const [name, text] of Object.entries(saves)) {
      this.#saves[name] = text;
      if (!this.#store(`saves/${name}`, text)) player.remark("This browser could not keep that save, so it will last only until the page closes.");
      this.#showSaves();
    }
    if (autosave) {
      this.#autosave = autosave;
      if (this.#store("autosave", autosave)) this.#storage.keepStory(player.story);
    }
    if (events.some((event) => event.quit)) {
      player.remark(this.#unstored.has("autosave") ? "Download a save file from the menu before you close this page." : "Your place is kept. You can close this page, or play on.");
    }
    clearTimeout(this.#timer);
    this.#isTimePassing = !document.hidden && !player.log.isPaused && !part("menu").open;
    if (nextTimer === null || !this.#isTimePassing) return;
    const due = nextTimer - (performance.now() - this.#clock);
    this.#timer = setTimeout(() => this.#wait(), Math.min(Math.max(due, SHORTEST_WAIT), LONGEST_WAIT));
  }

  #wait() {
    this.ask({ wait: { after: this.#elapsed() } });
  }

  /** Since it was last asked. A computer that was asleep counts little of that. @returns {number} */
  #elapsed() {
    const elapsed = Math.floor(performance.now() - this.#clock);
    this.#clock += elapsed;
    return this.#isTimePassing ? Math.min(elapsed, 2 * LONGEST_WAIT) : 0;
  }

  /** @type {(key: string, text: string) => boolean} */
  #store(key, text) {
    const isStored = !(this.#isBlocked && key === "autosave") && this.#storage.set(key, text);
    if (isStored) this.#unstored.delete(key);
    else this.#unstored.add(key);
    if (!isStored) this.#warn();
    else if (this.#hasWarned && !this.#unstored.size) this.#withdrawWarning();
    return isStored;
  }

  #warn() {
    if (this.#hasWarned) return;
    this.#hasWarned = true;
    this.#showSaves();
    this.player.notify("This browser is not keeping your game. Download a save before you leave.", {
      "Download a save": () => this.downloadSave(),
      Close: () => this.player.notify(),
    });
  }

  #withdrawWarning() {
    this.#hasWarned = false;
    this.#showSaves();
    this.player.notify();
  }

  #showSaves() {
    this.#menu.show(Object.keys(this.#saves), !this.#hasWarned);
  }

  #stop() {
    this.#engine = undefined;
    clearTimeout(this.#timer);
    this.player.setUsable(false);
    part("download-save").disabled = part("load-save").disabled = true;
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
      const response = await this.#start();
      if (!response) return;
      if (response.refusal) throw new Error(response.refusal);
      if (request.line) this.player.receive([{ typed: request.line.text }]);
      this.player.remark("That was too much for this browser, so it was undone.");
      this.player.setUsable(true);
      // With no timer set, so that one that did this does not do it again and again.
      this.#follow({ ...response, events: response.events.filter((event) => !isOfTheStory(event)), next_timer: null });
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

part("credits").ontoggle = async () => (part("licences").textContent = await gunzipped("licence-texts").text());
new EngineLink();
