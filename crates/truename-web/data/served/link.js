// The link to a server: logging in, noticing that the connection has gone, and coming back.
//
// 1. The socket opens with the player's name and password.
// 2. The server ends its answer to each message with one `ready` or one `ask`. So the link knows which
//    lines are unanswered, and gives up a connection that leaves one so for too long.
// 3. It then names those lines, and logs in again, waiting twice as long after each failure.
//
// After `@password`, the field is hidden at once. A line that is typed before the server's `{ask}`
// arrives waits for it, so that a password is never run as a command.

/** Times are in milliseconds. This wait to reconnect doubles with each failure, up to the longest. */
const FIRST_WAIT = 500;
const LONGEST_WAIT = 30_000;
/** After this long with no answer, the player is warned. */
const SLOW_ANSWER = 3000;
/** After this long, the connection is given up. A server that is only holding a flooder back takes less. */
const NO_ANSWER = 20_000;
/** A line that is likely to be followed by a password, before the server has asked for one. */
const PASSWORD_COMMAND = /^\s*(@pa[sword]*|[/+&]?passw(or)?d)\s*$/i;

/** Looser, since a line that is wrongly left unquoted does no harm. */
const PASSWORD_TOPIC = /@pa|passw/i;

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
    const login = { [verb]: { ...this.#credentials, tab: this.#tab, polite: isPolite } };
    socket.onopen = () => socket.send(JSON.stringify(login));
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#lose();
    this.#socket = socket;
    this.#timers.push(setTimeout(() => this.#lose(), NO_ANSWER));
  }

  #hangUp() {
    this.#stopTimers();
    this.#isConnected = false;
    if (!this.#socket) return;
    Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null });
    this.#socket.close();
  }

  #stopTimers() {
    for (const timer of this.#timers) clearTimeout(timer);
    this.#timers = [];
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
      if (event.refused) {
        this.#takeRefusal(event);
        return;
      }
      if (event.closed && !event.reconnect) {
        this.#logOut(event.text ?? "");
        return;
      }
      if (event.entered) this.#enter();
      else if (this.#isConnected) shown.push(...this.#track(event));
    }
    if (!this.#isConnected) return;
    this.#player.withdrawNotice();
    this.#player.receive(shown);
    this.#expectAnAnswer();
  }

  /** Keeps up with the session. @type {(event: object) => object[]} What the player should get. */
  #track(event) {
    if (event.closed) this.#reason = event.text ?? "";
    if (event.password_changed) this.#credentials.password = this.#newPassword();
    if (event.ask) return this.#trackQuestion(event);
    if (event.ready) return this.#trackReady(event);
    return [event];
  }

  /** @type {(question: {ask: string, secret: boolean}) => object[]} */
  #trackQuestion({ ask, secret }) {
    this.#unanswered.shift();
    this.#isAsked = true;
    this.#player.field.setSecret(secret, ask);
    if (this.#typedAhead.length) this.#transmit({ line: this.#typedAhead.shift() });
    return [{ aside: ask }];
  }

  /** @type {(ready: object) => object[]} */
  #trackReady(ready) {
    const answered = this.#unanswered.shift();
    this.#isAsked = false;
    // A completion leaves any question open.
    const shown = answered?.isCompletion ? [] : [ready];
    const mayYetAsk = this.#unanswered.some(({ line = "" }) => PASSWORD_COMMAND.test(line));
    if (this.#isDiscarding || mayYetAsk) return shown;
    this.#player.field.setSecret(false);
    if (this.#typedAhead.length) shown.push({ aside: "What you typed unseen was not asked for, so it was not sent." });
    this.#typedAhead = [];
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
    if (this.#hasEntered) {
      player.remark("Reconnected.");
      return;
    }
    this.#hasEntered = true;
    this.#login.accept();
    player.setPlaying(true);
    if (hasKeyboard()) player.field.focus();
  }

  /** @param {{refused: string, text: string}} refusal */
  #takeRefusal({ refused: cause, text }) {
    if (cause === "busy" && this.#hasEntered) {
      this.#reason = text;
      this.#lose();
    } else if (cause === "elsewhere") {
      this.#hangUp();
      this.#player.notify(text, { "Play here instead": () => this.#open("connect"), "Log out": () => this.#logOut("") });
    } else {
      this.#logOut(text, cause);
    }
  }

  /** The connection has closed, or has been silent for too long. */
  #lose() {
    if (!this.#hasEntered) {
      this.#logOut("The server could not be reached.");
      return;
    }
    this.#hangUp();
    this.#discardAnyPassword();
    this.#reportUnanswered();
    this.#player.setUsable(false);
    this.#player.notify(`${this.#reason} Reconnecting…`.trim());
    // At a random moment, so that a restarted server does not get everyone at once.
    const wait = Math.min(LONGEST_WAIT, FIRST_WAIT * 2 ** this.#failures) * (0.5 + Math.random());
    this.#failures += 1;
    this.#timers.push(setTimeout(() => this.#open("connect", true), wait));
  }

  #discardAnyPassword() {
    const player = this.#player;
    this.#typedAhead = [];
    if (!player.field.isSecret || this.#isDiscarding) return;
    this.#isDiscarding = true;
    player.field.empty();
    player.field.setSecret(true, "Press Enter to go on");
    player.remark("The connection ended while you were typing a password. Press Enter to go on.");
  }

  #reportUnanswered() {
    const quoted = this.#unanswered.filter((sent) => sent.line).map((sent) => this.#quote(sent));
    this.#unanswered = [];
    if (quoted.length) this.#player.remark(`The server did not answer, so it may not have had: ${quoted.join(", ")}.`);
  }

  /** @type {(sent: Sent) => string} */
  #quote({ line, isSecret }) {
    const mayHoldAPassword = isSecret || PASSWORD_TOPIC.test(line) || line.includes(this.#credentials.password.trim());
    return mayHoldAPassword ? "a line about your password" : `“${line}”`;
  }

  /** Goes back to the login form. @type {(reason: string, cause?: string) => void} */
  #logOut(reason, cause) {
    this.#hangUp();
    this.#credentials = undefined;
    this.#unanswered = [];
    this.#typedAhead = [];
    this.#hasEntered = false;
    this.#isDiscarding = false;
    this.#player.forget();
    this.#player.setPlaying(false);
    this.#login.refuse(reason, cause);
  }
}

new ServerLink();
