// The part of the menu that saves and restores. Its buttons type the commands that a player could.

const LARGEST_SAVE_FILE = 32 << 20;

class SavesMenu {
  #game;

  /** @param {EngineLink} game */
  constructor(game) {
    this.#game = game;
    for (const command of document.querySelectorAll("[data-line]")) command.onclick = () => this.#type(command.dataset.line);
    part("save").onclick = () => this.#save();
    part("save-name").onkeydown = (event) => {
      if (event.key !== "Enter" || event.isComposing) return;
      // Or the same press would go on to the button that opened the menu.
      event.preventDefault();
      this.#save();
    };
    part("download-save").onclick = () => game.downloadSave();
    part("load-save").onclick = () => part("save-file").click();
    part("save-file").onchange = ({ target }) => {
      if (target.files.length) this.#load(target.files[0]);
      target.value = "";
    };
    // A sandboxed frame drops a download in silence.
    part("as-text").hidden = window === window.top;
    part("as-text").ontoggle = () => (part("save-text").value = game.ask("export").result ?? "");
    part("save-text").onfocus = () => part("save-text").select();
    part("load-text").onclick = () => this.#load(new File([part("save-text").value.trim()], "pasted text"));
    part("menu").addEventListener("close", () => (part("as-text").open = false));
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
    const shown = name.replace(/\.save$/, "");
    const restore = button("Restore", () => this.#type(`restore ${shown}`));
    const forget = button("Delete", ({ detail }) => {
      if (forget.textContent === "Delete") forget.textContent = "Delete for good?";
      else if (detail < 2) this.#game.forgetSave(name);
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
    this.#game.player.choose(line);
  }

  /** @param {File} file */
  async #load(file) {
    const reading = file.size > LARGEST_SAVE_FILE ? Promise.reject(new Error("it is too large to be a save")) : file.text();
    const { result, refusal } = await reading.then(
      (text) => this.#game.ask({ import: { name: file.name, text: text.toWellFormed() } }),
      (error) => ({ refusal: error.message }),
    );
    part("menu").close();
    this.#game.player.log.scroller.follow();
    if (result) this.#type(`restore ${result.replace(/\.save$/, "")}`);
    else this.#game.player.remark(`Nothing was loaded from ${file.name}: ${refusal}. Your game is as it was.`);
  }
}
