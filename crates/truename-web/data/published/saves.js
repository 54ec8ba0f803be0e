// The part of the menu that saves and restores. Its buttons type the commands that a player could.

/** Far more than a browser's store holds. A film that was chosen by mistake must not be read in. */
const LARGEST_SAVE_FILE = 32 << 20;

class SavesMenu {
  #link;

  /** @param {EngineLink} link */
  constructor(link) {
    this.#link = link;
    for (const command of document.querySelectorAll("[data-line]")) {
      command.onclick = () => this.#type(command.dataset.line);
    }
    part("save").onclick = () => this.#save();
    part("save-name").onkeydown = (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      // Or the same press would go on to the button that opened the menu.
      event.preventDefault();
      this.#save();
    };
    part("download-save").onclick = () => link.downloadSave();
    part("load-save").onclick = () => part("save-file").click();
    part("save-file").onchange = ({ target }) => {
      if (target.files.length) this.#load(target.files[0]);
      // Or choosing the same file again would be no change.
      target.value = "";
    };
    this.#setUpSaveAsText();
  }

  /** A sandboxed frame drops a download in silence. */
  #setUpSaveAsText() {
    part("as-text").hidden = window === window.top;
    part("as-text").ontoggle = () => {
      part("save-text").value = this.#link.ask("export").result ?? "";
    };
    part("save-text").onfocus = () => part("save-text").select();
    part("load-text").onclick = () => this.#load(new File([part("save-text").value.trim()], "pasted text"));
    part("menu").addEventListener("close", () => {
      part("as-text").open = false;
    });
  }

  /** @type {(names: string[], isStored: boolean) => void} */
  show(names, isStored) {
    part("keeping").textContent = isStored
      ? "Your place is kept in this browser after every turn. A save file takes it to another."
      : "This browser is keeping nothing, so these last only until the page closes. Download a save file.";
    part("saves").replaceChildren(...names.sort().map((name) => this.#row(name)));
  }

  /** @type {(name: string) => HTMLElement} */
  #row(name) {
    const shown = shownName(name);
    const restore = button("Restore", () => this.#type(`restore ${shown}`));
    const forget = button("Delete", (click) => {
      if (forget.textContent === "Delete") forget.textContent = "Delete for good?";
      else if (!isRepeated(click)) this.#link.forgetSave(name);
    });
    restore.setAttribute("aria-label", `Restore ${shown}`);
    const row = element("li");
    row.append(element("span", shown), restore, forget);
    return row;
  }

  #save() {
    const name = part("save-name").value;
    part("save-name").value = "";
    this.#type(`save ${name}`.trim());
  }

  /** @param {string} line */
  #type(line) {
    part("menu").close();
    this.#link.player.choose(line);
  }

  /** @param {File} file */
  async #load(file) {
    const { result: name, refusal } = await this.#import(file);
    const { player } = this.#link;
    part("menu").close();
    player.log.scroller.follow();
    if (name) this.#type(`restore ${shownName(name)}`);
    else player.remark(`Nothing was loaded from ${file.name}: ${refusal}. Your game is as it was.`);
  }

  /** Adds a file to the saves. @type {(file: File) => Promise<Answer>} */
  async #import(file) {
    if (file.size > LARGEST_SAVE_FILE) return { refusal: "it is too large to be a save" };
    let text;
    try {
      text = await file.text();
    } catch (error) {
      return { refusal: error.message };
    }
    return this.#link.ask({ import: { name: file.name.toWellFormed(), text } });
  }
}

/** A save's name, as a player types it. @type {(name: string) => string} */
function shownName(name) {
  return name.replace(/\.save$/, "");
}
