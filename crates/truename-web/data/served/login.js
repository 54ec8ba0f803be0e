// The login form.

/** @typedef {{name: string, password: string}} Credentials */

class LoginForm {
  #form = part("login");

  /** @param {(verb: "connect" | "create", credentials: Credentials) => void} submit */
  constructor(submit) {
    this.#form.onsubmit = (event) => {
      event.preventDefault();
      // A second click would make the character again, and be told that the name is taken.
      if (this.#form.ariaBusy === "true") return;
      this.#form.ariaBusy = "true";
      part("refusal").textContent = "";
      submit(event.submitter?.value ?? "connect", { name: part("name").value, password: part("password").value });
    };
    part("reveal").onclick = () => this.#reveal(part("password").type === "password");
  }

  /** @type {(reason: string, cause?: string) => void} */
  refuse(reason, cause) {
    this.#form.ariaBusy = "false";
    // Someone who has never played in this browser may well have meant to make a character.
    const mayBeNew = cause === "mismatch" && !preferences.get("has-played");
    part("refusal").textContent = mayBeNew ? `${reason} If you are new here, create a character.` : reason;
    const isTheNameAtFault = cause === "name" || !part("name").value;
    part(isTheNameAtFault ? "name" : "password").focus();
    part("refusal").scrollIntoView({ block: "nearest" });
  }

  /** Empties it, since its player is in. */
  accept() {
    preferences.set("has-played", "yes");
    this.#form.ariaBusy = "false";
    this.#form.reset();
    this.#reveal(false);
  }

  /** @param {boolean} isShown */
  #reveal(isShown) {
    part("password").type = isShown ? "text" : "password";
    part("reveal").setAttribute("aria-pressed", isShown);
  }
}
