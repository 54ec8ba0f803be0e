// Making and finding elements. A game's text only ever reaches the page as text nodes.

/** The document's event for a pause that has ended, or a menu that has opened or closed. */
const ATTENTION_CHANGED = "attention-changed";
/** A browser does not say when a download has read its address, so that is kept this long, in milliseconds. */
const DOWNLOAD_LIFETIME = 60_000;
/** In letters. With what follows it, a name then fits any file system. */
const LONGEST_FILE_STEM = 60;

/** @type {(id: string) => HTMLElement} */
const part = (id) => document.getElementById(id);

/** @type {(tag: string, text?: string, className?: string) => HTMLElement} */
function element(tag, text = "", className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/** @type {(label: string, onclick: (click: MouseEvent) => void, className?: string) => HTMLButtonElement} */
function button(label, onclick, className = "") {
  return Object.assign(element("button", label, className), { type: "button", onclick });
}

/** Whether a click is the second of a double one, or later. @type {(click: MouseEvent) => boolean} */
const isRepeated = (click) => click.detail > 1;

/** Focus in the field would bring up a phone's keyboard, over half of the story. @type {() => boolean} */
const hasKeyboard = () => matchMedia("(hover: hover)").matches;

/** @type {(name: string, text: string) => void} */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(element("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_LIFETIME);
}

/** The game's title, as the start of a file's name. @type {() => string} */
function fileStem() {
  const words = document.title.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["game"];
  return words.join("-").slice(0, LONGEST_FILE_STEM);
}

/**
 * What a use of `localStorage` gives, or `otherwise` if the browser refuses it. In a sandboxed frame,
 * even naming the store throws.
 * @type {<T>(use: (store: Storage) => T, otherwise?: T) => T}
 */
function withStore(use, otherwise) {
  try {
    return use(localStorage);
  } catch {
    return otherwise;
  }
}

/** What this browser remembers for every game, if it remembers anything. */
const preferences = {
  /** @type {(name: string) => string} */
  get: (name) => withStore((store) => store.getItem(`truename/${name}`)) ?? "",
  /** @type {(name: string, value: string) => void} */
  set: (name, value) => withStore((store) => store.setItem(`truename/${name}`, value)),
};
