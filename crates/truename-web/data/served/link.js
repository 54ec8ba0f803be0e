// The link to a server: logging in, noticing that the connection has gone, and coming back.

const LONGEST_WAIT = 30_000;
/** After this long with no answer, the player is warned. */
const SLOW_ANSWER = 3000;
/** After this long, the connection is given up. A server that is only holding a flooder back takes less. */
const NO_ANSWER = 20_000;
/** A line that is likely to be followed by a password, before the server has asked for one. */
const PASSWORD_COMMAND = /^\s*(@pa[sword]*|[/+&]?passw(or)?d)\s*$/i;

/** @typedef {{line?: string, isSecret?: boolean, isCompletion?: boolean}} Sent */

class ServerLink {
  #player = new Player(this);
  #login = new LoginForm((verb, credentials) => {
    this.#credentials = credentials;
    this.#open(verb);
  });
  /** Lets the server tell this tab's old connection from another device's. */
  #tab = crypto.getRandomValues(new Uint32Array(2)).join("-");
  /** @type {WebSocket | undefined} */
  #socket;
  /** Kept only in memory, to log in again if the connection is lost. @type {Credentials | undefined} */
  #credentials;
  #hasEntered = false;
  #isConnected = false;
  #failures = 0;
  /** Oldest first. Each gets one `ready` or one `ask`. @type {Sent[]} */
  #unanswered = [];
  /** Whether the oldest of those answers a question, and is not a command. */
  #isAsked = false;
  /** Hidden lines wait for their questions, since one that came unasked would be run as a command. @type {string[]} */
  #typedAhead = [];
  /** The connection ended in mid-password. The rest of that may still be on its way from the fingers. */
  #isDiscarding = false;
  /** Why the server last closed the connection. */
  #reason = "";
  /** @type {number[]} */
  #timers = [];

  /** @type {Link["send"]} */
  send(message) {
    const { field } = this.#player;
    if (this.#isDiscarding) {
      this.#isDiscarding = false;
      field.setSecret(false);
      return true;
    }
    if (!this.#isConnected) return false;
    const isAwaited = this.#isAsked && !this.#unanswered.length;
    if (field.isSecret && !isAwaited) this.#typedAhead.push(message.line);
    else this.#transmit(message);
    return true;
  }

  /** @param {{line?: string, complete?: string}} message */
  #transmit(message) {
    const { field } = this.#player;
    this.#socket.send(JSON.stringify(message));
    this.#unanswered.push({ line: message.line, isSecret: field.isSecret, isCompletion: "complete" in message });
    if (this.#unanswered.length === 1) this.#expectAnAnswer();
    if (PASSWORD_COMMAND.test(message.line ?? "")) field.setSecret(true);
  }

  /** @type {(verb: "connect" | "create", isPolite?: boolean) => void} A polite login throws no other device out. */
  #open(verb, isPolite = false) {
    this.#hangUp();
    const socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
    socket.onopen = () => socket.send(JSON.stringify({ [verb]: { ...this.#credentials, tab: this.#tab, polite: isPolite } }));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#lose();
    this.#socket = socket;
    this.#timers.push(setTimeout(() => this.#lose(), NO_ANSWER));
  }

  #hangUp() {
    this.#stopTimers();
    this.#isConnected = false;
    if (!this.#socket) return;
    this.#socket.onclose = this.#socket.onmessage = this.#socket.onopen = null;
    this.#socket.close();
  }

  #stopTimers() {
    this.#timers.splice(0).forEach(clearTimeout);
  }

  #expectAnAnswer() {
    this.#stopTimers();
    if (!this.#unanswered.length) return;
    const warn = () => this.#player.notify("The server is not answering. What you sent may not have reached it.");
    this.#timers.push(setTimeout(warn, SLOW_ANSWER), setTimeout(() => this.#lose(), NO_ANSWER));
  }

  /** @param {object[]} events */
  #receive(events) {
    const shown = [];
    for (const event of events) {
      if (event.entered) this.#enter();
      else if (event.refused) return this.#beRefused(event);
      else if (event.closed && !event.reconnect) return this.#end(event.text ?? "");
      else if (this.#isConnected) shown.push(...this.#follow(event));
    }
    if (!this.#isConnected) return;
    this.#player.notify();
    this.#player.receive(shown);
    this.#expectAnAnswer();
  }

  /** Keeps up with the session. @type {(event: object) => object[]} What the player should get. */
  #follow(event) {
    const { field } = this.#player;
    if (event.closed) this.#reason = event.text ?? "";
    if (event.password_changed) this.#credentials.password = this.#newPassword();
    if (!event.ask && !event.ready) return [event];
    const answered = this.#unanswered.shift();
    this.#isAsked = Boolean(event.ask);
    if (event.ask) {
      field.setSecret(event.secret, event.ask);
      if (this.#typedAhead.length) this.#transmit({ line: this.#typedAhead.shift() });
      return [{ aside: event.ask }];
    }
    // A completion leaves any question open.
    const shown = answered?.isCompletion ? [] : [event];
    if (this.#isDiscarding || this.#unanswered.some(({ line = "" }) => PASSWORD_COMMAND.test(line))) return shown;
    field.setSecret(false);
    if (this.#typedAhead.splice(0).length) shown.push({ aside: "What you typed unseen was not asked for, so it was not sent." });
    return shown;
  }

  /** As the server reads `OLD NEW` and `OLD=NEW`. @returns {string} */
  #newPassword() {
    const [{ line }] = this.#unanswered;
    if (this.#isAsked) return line;
    const words = line.split(/\s+/).filter((word) => word && word !== "=");
    const followsTheOld = words.at(-2) === this.#credentials.password.trim();
    return followsTheOld ? words.at(-1) : words.at(-1).split("=").at(-1);
  }

  #enter() {
    const player = this.#player;
    this.#isConnected = true;
    this.#failures = 0;
    this.#reason = "";
    // Logging in is answered as a line is.
    this.#unanswered = [{}];
    player.setUsable(true);
    if (this.#hasEntered) return player.remark("Reconnected.");
    this.#hasEntered = true;
    this.#login.accept();
    player.setPlaying(true);
    if (hasKeyboard()) player.field.focus();
  }

  /** @param {{refused: string, text: string}} refusal */
  #beRefused({ refused: cause, text }) {
    if (this.#hasEntered && cause === "busy") {
      this.#reason = text;
      return this.#lose();
    }
    if (cause !== "elsewhere") return this.#end(text, cause);
    this.#hangUp();
    this.#player.notify(text, { "Play here instead": () => this.#open("connect"), "Log out": () => this.#end("") });
  }

  #lose() {
    if (!this.#hasEntered) return this.#end("The server could not be reached.");
    const player = this.#player;
    this.#hangUp();
    this.#typedAhead = [];
    if (player.field.isSecret && !this.#isDiscarding) {
      this.#isDiscarding = true;
      player.field.empty();
      player.field.setSecret(true, "Press Enter to go on");
      player.remark("The connection ended while you were typing a password. Press Enter to go on.");
    }
    const lost = this.#unanswered.splice(0).filter(({ line }) => line);
    if (lost.length) player.remark(`The server did not answer, so it may not have had: ${lost.map((sent) => this.#quote(sent)).join(", ")}.`);
    player.setUsable(false);
    player.notify(`${this.#reason} Reconnecting…`.trim());
    // At a random moment, so that a restarted server does not get everyone at once.
    const wait = Math.min(LONGEST_WAIT, 500 * 2 ** this.#failures++) * (0.5 + Math.random());
    this.#timers.push(setTimeout(() => this.#open("connect", true), wait));
  }

  /** @type {(sent: Sent) => string} */
  #quote({ line, isSecret }) {
    const mayHoldAPassword = isSecret || /@pa|passw/i.test(line) || line.includes(this.#credentials.password.trim());
    return mayHoldAPassword ? "a line about your password" : `“${line}”`;
  }

  /** @type {(reason: string, cause?: string) => void} */
  #end(reason, cause) {
    this.#hangUp();
    this.#credentials = undefined;
    this.#unanswered = [];
    this.#typedAhead = [];
    this.#hasEntered = this.#isDiscarding = false;
    this.#player.forget();
    this.#player.setPlaying(false);
    this.#login.refuse(reason, cause);
  }
}

new ServerLink();
