// What is shown beside the story: the room, the score, the exits and the player's things.

/** These always have a button, so that each is always in the same place. */
const FIXED_EXITS = ["north", "south", "east", "west"];
/** For a narrow screen. */
const SHORT_EXITS = {
  north: "N", south: "S", east: "E", west: "W",
  northeast: "NE", northwest: "NW", southeast: "SE", southwest: "SW",
};

/** @typedef {{room: string | null, status?: string, exits: string[], inventory: string[], counted?: string[]}} Status */

class StatusPanel {
  #exits = part("exits");
  /** @type {string | undefined} */
  #lastClicked;
  /** Their names, one to a line. @type {string | undefined} */
  #shownExits;
  #go;

  /** @param {(line: string) => void} go */
  constructor(go) {
    this.#go = go;
    this.clear();
  }

  /** @param {Status} status */
  show({ room, status, exits, inventory, counted = inventory }) {
    part("room").textContent = room ?? "Darkness";
    part("score").textContent = status ?? "";
    part("inventory").replaceChildren(...counted.map((name) => element("li", name)));
    // A button that is replaced while it is pressed is never clicked.
    if (this.#shownExits !== exits.join("\n")) this.#showExits(exits);
  }

  clear() {
    for (const id of ["room", "score", "inventory", "exits"]) part(id).replaceChildren();
    this.#shownExits = undefined;
  }

  /** @param {string[]} exits */
  #showExits(exits) {
    this.#shownExits = exits.join("\n");
    const focused = [...this.#exits.children].find((exit) => exit === document.activeElement);
    const ways = new Set([...FIXED_EXITS, ...exits]);
    this.#exits.replaceChildren(...[...ways].map((way) => this.#exit(way, exits.includes(way))));
    if (!focused) return;
    const same = [...this.#exits.children].find((exit) => exit.value === focused.value && !exit.disabled);
    (same ?? part("log")).focus({ preventScroll: true });
  }

  /** @type {(way: string, isOpen: boolean) => HTMLButtonElement} */
  #exit(way, isOpen) {
    const exit = button(way, (click) => {
      // Another exit may have come under the pointer between the clicks of a double one.
      if (isRepeated(click) && way !== this.#lastClicked) return;
      this.#lastClicked = way;
      this.#go(way);
    });
    if (Object.hasOwn(SHORT_EXITS, way)) {
      exit.replaceChildren(element("span", way, "long"), element("span", SHORT_EXITS[way], "short"));
      exit.setAttribute("aria-label", way);
    }
    return Object.assign(exit, { value: way, disabled: !isOpen });
  }
}
