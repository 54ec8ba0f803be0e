// What a game keeps in the browser. Each key starts with the game's id and IFID:
//
//   truename/ID/IFID/autosave     where play stands, as the runtime wrote it
//   truename/ID/IFID/story        the text so far
//   truename/ID/IFID/saves/NAME   a named save

/** A host such as itch.io gives all of its games one store of a few million letters between them. */
const LONGEST_STORY_KEPT = 250_000;

class GameStorage {
  #prefix;
  #prefixWithNoIfid;

  /** @param {{id: string, ifid: string}} game */
  constructor({ id, ifid }) {
    const prefix = (ifid) => `truename/${encodeURIComponent(id)}/${ifid}/`;
    this.#prefix = prefix(ifid);
    this.#prefixWithNoIfid = prefix("");
  }

  /** Whether this game is new here, and one with its id and no IFID is not. That may be an earlier version. @returns {boolean} */
  get hasANamesake() {
    return !this.#keys(this.#prefix).length && this.#keys(this.#prefixWithNoIfid).includes("autosave");
  }

  /** Copies what the namesake has kept. @returns {boolean} */
  adoptNamesake() {
    const prefix = this.#prefixWithNoIfid;
    const copy = (name) => this.set(name, localStorage.getItem(prefix + name));
    const saves = this.#keys(prefix).filter((name) => name.startsWith("saves/") && this.get(name) === null);
    const isWhole = ["autosave", ...saves].every(copy);
    copy("story");
    return isWhole;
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
    return attempt(() => {
      localStorage.setItem("truename/trial", "trial");
      localStorage.removeItem("truename/trial");
    });
  }

  /** @type {(name: string) => string | null} */
  get(name) {
    let value = null;
    attempt(() => (value = localStorage.getItem(this.#prefix + name)));
    return value;
  }

  /** If the store is full, the story makes way. @type {(name: string, value: string) => boolean} */
  set(name, value) {
    const write = () => localStorage.setItem(this.#prefix + name, value);
    return attempt(write) || (this.remove("story") && attempt(write));
  }

  /** @type {(name: string) => boolean} */
  remove(name) {
    return attempt(() => localStorage.removeItem(this.#prefix + name));
  }

  /** @returns {Record<string, string>} */
  saves() {
    return Object.fromEntries(this.#keys(`${this.#prefix}saves/`).map((name) => [name, this.get(`saves/${name}`)]));
  }

  /** @returns {LogEvent[]} */
  story() {
    let story = [];
    attempt(() => (story = JSON.parse(this.get("story") ?? "[]").filter(isOfTheStory)));
    return story;
  }

  /** @param {LogEvent[]} story */
  keepStory(story) {
    let count = 0;
    for (let length = 0; count < story.length && length < LONGEST_STORY_KEPT; count++) {
      length += JSON.stringify(story.at(-1 - count)).length;
    }
    this.set("story", JSON.stringify(latest(story, count)));
  }

  /** @param {() => void} act What to do when another tab changes any of this game's keys. */
  onChange(act) {
    addEventListener("storage", ({ key }) => key?.startsWith(this.#prefix) && act());
  }

  /** Without the prefix. @type {(prefix: string) => string[]} */
  #keys(prefix) {
    let keys = [];
    attempt(() => (keys = Object.keys(localStorage)));
    return keys.filter((key) => key.startsWith(prefix)).map((key) => key.slice(prefix.length));
  }
}

/** In a sandboxed frame, even naming `localStorage` throws. @type {(act: () => void) => boolean} */
function attempt(act) {
  try {
    act();
    return true;
  } catch {
    return false;
  }
}
