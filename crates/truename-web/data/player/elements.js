// Making and finding elements. A game's text only ever reaches the page as text nodes.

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

/** Focus in the field would bring up a phone's keyboard, over half of the story. @type {() => boolean} */
const hasKeyboard = () => matchMedia("(hover: hover)").matches;

/** @type {(name: string, text: string) => void} */
function download(name, text) {
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(element("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The game's title, as the start of a file's name. @type {() => string} */
function fileStem() {
  return document.title.toLowerCase().match(/[\p{L}\p{N}]+/gu)?.join("-").slice(0, 60) ?? "game";
}

/** What this browser remembers for every game. It may refuse to, and then nothing is remembered. */
const preferences = {
  /** @type {(name: string) => string} */
  get(name) {
    try {
      return localStorage.getItem(`truename/${name}`) ?? "";
    } catch {
      return "";
    }
  },
  /** @type {(name: string, value: string) => void} */
  set(name, value) {
    try {
      localStorage.setItem(`truename/${name}`, value);
    } catch {}
  },
};
