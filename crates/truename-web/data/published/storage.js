// What a game keeps in the browser. Each key starts with the game's id and IFID:
//
//   truename/ID/IFID/autosave          where play stands, as the runtime wrote it
//   truename/ID/IFID/story             the text so far, as events. At a pause, `{paused}` ends them.
//   truename/ID/IFID/saves/NAME        a named save
//   truename/ID/IFID/unreadable/TIME   an autosave that was set aside

/** A host such as itch.io gives all of its games one store of a few million letters between them. */
const LONGEST_STORY_KEPT = 250_000;

class GameStorage {
  #prefix;
  #prefixWithNoIfid;

  /** @param {{id: string, ifid: string}} game */
  constructor({ id, ifid }) {
    this.#prefix = `truename/${encodeURIComponent(id)}/${ifid}/`;
    this.#prefixWithNoIfid = `truename/${encodeURIComponent(id)}//`;
  }

  /** Whether this game is new here, and one with its id and no IFID is not. That may be an earlier version. @returns {boolean} */
  get hasANamesake() {
    return !namesUnder(this.#prefix).length && namesUnder(this.#prefixWithNoIfid).includes("autosave");
  }

  /** Copies what the namesake has kept. @returns {boolean} False if its autosave or a save did not fit. */
  adoptNamesake() {
    const names = namesUnder(this.#prefixWithNoIfid);
    const copy = (name) => this.set(name, localStorage.getItem(this.#prefixWithNoIfid + name));
    const newSaves = names.filter((name) => name.startsWith("saves/") && this.get(name) === null);
    for (const name of ["autosave", ...newSaves]) {
      if (!copy(name)) return false;
    }
    if (names.includes("story")) copy("story");
    return true;
  }

  /** Moves an autosave that cannot be read out of a new game's way. @type {(autosave: string) => boolean} */
  setAside(autosave) {
    // First, since the store may have no room for two.
    this.remove("autosave");
    if (this.set(`unreadable/${Date.now()}`, autosave)) return true;
    this.set("autosave", autosave);
    return false;
  }

  /** @returns {boolean} */
  get works() {
    // Under a name that is no game's, so that no other tab takes it for a turn.
    if (!write("truename/trial", "trial")) return false;
    localStorage.removeItem("truename/trial");
    return true;
  }

  /** @type {(name: string) => string | null} */
  get(name) {
    return withStore((store) => store.getItem(this.#prefix + name), null);
  }

  /** If the store is full, the story makes way. @type {(name: string, value: string) => boolean} */
  set(name, value) {
    if (write(this.#prefix + name, value)) return true;
    this.remove("story");
    return write(this.#prefix + name, value);
  }

  /** @param {string} name */
  remove(name) {
    withStore((store) => store.removeItem(this.#prefix + name));
  }

  /** @returns {Record<string, string>} */
  saves() {
    const names = namesUnder(`${this.#prefix}saves/`);
    return Object.fromEntries(names.map((name) => [name, this.get(`saves/${name}`)]));
  }

  /** A story that is missing or damaged is empty. @returns {{story: LogEvent[], pause?: Pause}} */
  story() {
    try {
      const events = JSON.parse(this.get("story") ?? "[]");
      return { story: events.filter(isOfTheStory), pause: events.at(-1)?.paused };
    } catch {
      return { story: [] };
    }
  }

  /** @type {(story: LogEvent[], pause?: Pause) => void} */
  keepStory(story, pause) {
    let count = 0;
    let length = 0;
    while (count < story.length && length < LONGEST_STORY_KEPT) {
      count += 1;
      length += JSON.stringify(story.at(-count)).length;
    }
    const events = latest(story, count);
    // Under the same key, so that the two are written together or not at all.
    this.set("story", JSON.stringify(pause ? [...events, { paused: pause }] : events));
  }

  /** @param {() => void} act What to do when another tab changes any of this game's keys. */
  onChange(act) {
    addEventListener("storage", ({ key }) => {
      if (key?.startsWith(this.#prefix)) act();
    });
  }
}

/** @type {(key: string, value: string) => boolean} False if the browser refused. */
function write(key, value) {
  return withStore((store) => {
    store.setItem(key, value);
    return true;
  }, false);
}

/** The keys that start with a prefix, without it. @type {(prefix: string) => string[]} */
function namesUnder(prefix) {
  const keys = withStore((store) => Object.keys(store), []);
  return keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
}
