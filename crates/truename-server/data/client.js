// The web client. What the server sends only ever reaches the page as text nodes.
"use strict";

const MOST_LINES = 2000;
const MOST_REMEMBERED = 200;
const LONGEST_WAIT = 30_000;

// A line that is likely to be followed by a password, before the server has asked for one.
const PASSWORD_COMMAND = /^\s*(@pa[sword]*|[/+&]?passw(or)?d)\s*$/i;

const part = (id) => document.getElementById(id);
const [log, login, line] = ["log", "login", "line"].map(part);

let socket;
// Kept only in memory, to log in again if the connection is lost.
let credentials;
let isPlaying = false;
let failures = 0;
let retry;
// The line that a completion was asked for.
let completing;
// What has been sent and not yet answered, oldest first. Each gets one `ready` or one `ask`.
let unanswered = [];
// Whether the oldest of those answers a question, and is not a command.
let isAsked = false;
const typedBefore = [];
let recalled = 0;

function element(tag, text, className = "") {
  return Object.assign(document.createElement(tag), { textContent: text, className });
}

/** A passage, with each of its runs in a span that has a class for each style. */
function passage(tag, text, { runs, speech }) {
  const shown = element(tag, runs ? "" : text, speech ? "speech" : "");
  for (const run of runs ?? []) shown.append(element("span", run.text, run.styles.map((style) => `style-${style}`).join(" ")));
  if (runs) shown.lastChild.textContent = shown.lastChild.textContent.trimEnd();
  // What comes after a pause is in the log already, but is not shown until the player goes on.
  shown.hidden = log.querySelector(".pause") !== null;
  return shown;
}

function pause() {
  const button = Object.assign(element("button", "Continue", "pause"), { onclick: () => goOn() });
  button.hidden = log.querySelector(".pause") !== null;
  log.append(button);
}

/** Shows what follows the first pause, up to the next. False if there was none. */
function goOn() {
  const first = log.querySelector(".pause");
  if (!first) return false;
  keepingTheEndInView(() => {
    for (let next = first.nextSibling; next; next = next.nextSibling) {
      next.hidden = false;
      if (next.className === "pause") break;
    }
    if (document.activeElement === first) line.focus();
    first.remove();
  });
  return true;
}

function keepingTheEndInView(change) {
  const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 60;
  change();
  while (log.children.length > MOST_LINES) log.firstChild.remove();
  if (isAtEnd) log.scrollTop = log.scrollHeight;
}

function offer(group, labels, act) {
  if (group.contains(document.activeElement)) log.focus();
  group.replaceChildren(...labels.map((label) => Object.assign(element("button", label), { onclick: () => act(label) })));
}

/** Whatever is in a field that was hidden is a password, so it goes before the field is shown. */
function setSecret(isSecret, label = "Command") {
  if (!isSecret && line.type === "password") line.value = "";
  line.type = isSecret ? "password" : "text";
  line.setAttribute("aria-label", label);
}

/** The next person at this tab may be someone else. */
function forgetSession() {
  credentials = completing = undefined;
  unanswered = [];
  typedBefore.length = recalled = 0;
  setSecret(false);
  line.value = "";
  delete line.dataset.tabbed;
  for (const id of ["log", "choices", "exits", "inventory"]) part(id).replaceChildren();
}

function showLogin(reason) {
  isPlaying = false;
  forgetSession();
  if (login.hidden) login.reset();
  login.hidden = false;
  log.hidden = part("controls").hidden = part("belongings").hidden = true;
  part("refusal").textContent = reason;
  part("state").textContent = "";
  (login.elements.name.value ? login.elements.password : login.elements.name).focus();
}

function open(verb) {
  clearTimeout(retry);
  if (socket) socket.onclose = socket.onmessage = null;
  socket?.close();
  socket = new WebSocket(new URL("socket", location.href).href.replace(/^http/, "ws"));
  socket.onopen = () => socket.send(JSON.stringify({ [verb]: credentials }));
  socket.onmessage = ({ data }) => keepingTheEndInView(() => JSON.parse(data).forEach(receive));
  socket.onclose = () => {
    if (line.type === "password") {
      // It stays hidden for now, since the rest of a password may still be on its way from the fingers.
      line.value = "";
      log.append(element("p", "The connection ended while you were typing a password.", "aside"));
    }
    isPlaying = false;
    if (!credentials) return;
    if (!login.hidden) return showLogin("The server could not be reached.");
    part("state").textContent = "Reconnecting…";
    // At a random moment, so that a restarted server does not get everyone at once.
    retry = setTimeout(() => open("connect"), Math.min(LONGEST_WAIT, 500 * 2 ** failures++) * (0.5 + Math.random()));
  };
}

function enter() {
  isPlaying = true;
  failures = 0;
  // Logging in is answered as a line is.
  unanswered = [""];
  const wasAtLogin = !login.hidden;
  login.hidden = true;
  login.elements.password.value = "";
  log.hidden = part("controls").hidden = part("belongings").hidden = false;
  if (wasAtLogin) line.focus();
  else log.append(element("p", "Reconnected.", "aside"));
}

function receive(event) {
  if (event.entered) return enter();
  if (!isPlaying) return event.text && showLogin(event.text);
  if (event.heading) log.append(passage("h2", event.heading.trim(), event));
  if (event.text) log.append(passage("p", event.text.trimEnd(), event));
  if (event.pause) pause();
  if (event.typed !== undefined) showTyped(event.typed);
  if (event.exits) showStatus(event);
  if (event.words) complete(event);
  if (event.ask) ask(event);
  if (event.ready) becomeReady(event);
  if (event.password_changed) credentials.password = newPassword();
  if (event.closed && !event.reconnect) showLogin(event.text ?? "");
}

/** A line is shown and kept only once the server has sent it back, which it never does for a password. */
function showTyped(text) {
  log.append(element("p", text, "typed"));
  const isBrowsing = recalled < typedBefore.length;
  if (text && typedBefore.at(-1) !== text) typedBefore.push(text);
  typedBefore.splice(0, typedBefore.length - MOST_REMEMBERED);
  if (!isBrowsing) recalled = typedBefore.length;
}

function newPassword() {
  return isAsked ? unanswered[0] : unanswered[0].match(/([^\s=]+)\s*$/)[1];
}

function showStatus({ room, status, exits, inventory }) {
  part("state").textContent = [room ?? "Darkness", status].filter(Boolean).join(" · ");
  offer(part("exits"), exits, send);
  part("inventory").replaceChildren(...inventory.map((name) => element("li", name)));
}

function ask({ ask: question, secret }) {
  log.append(element("p", question, "aside"));
  unanswered.shift();
  isAsked = true;
  setSecret(secret, question);
}

function becomeReady({ choices }) {
  unanswered.shift();
  isAsked = false;
  if (!unanswered.some((text) => PASSWORD_COMMAND.test(text))) setSecret(false);
  if (completing === undefined) offer(part("choices"), choices, send);
  completing = undefined;
}

function send(text) {
  if (!isPlaying) return false;
  while (goOn());
  socket.send(JSON.stringify({ line: text }));
  unanswered.push(text);
  if (PASSWORD_COMMAND.test(text)) setSecret(true);
  recalled = typedBefore.length;
  log.scrollTop = log.scrollHeight;
  return true;
}

function askForCompletion() {
  if (!isPlaying || line.type !== "text") return;
  completing = line.value;
  unanswered.push("");
  socket.send(JSON.stringify({ complete: completing }));
}

function complete({ stem, words }) {
  if (line.value !== completing || !words.length) return;
  const choose = (word) => {
    line.value = `${stem}${word} `;
    offer(part("choices"), []);
    line.focus();
  };
  if (words.length === 1) return choose(words[0]);
  let shared = words[0];
  while (!words.every((word) => word.startsWith(shared))) shared = shared.slice(0, -1);
  if (stem.length + shared.length >= line.value.length) line.value = stem + shared;
  offer(part("choices"), words.slice(0, 30), choose);
  log.append(element("p", words.slice(0, 30).join("  "), "aside"));
}

login.onsubmit = (event) => {
  event.preventDefault();
  credentials = { name: login.elements.name.value, password: login.elements.password.value };
  part("refusal").textContent = "";
  open(event.submitter?.value ?? "connect");
};

part("command").onsubmit = (event) => {
  event.preventDefault();
  if (!line.value && goOn()) return;
  if (send(line.value)) line.value = "";
};

part("complete").onclick = () => {
  askForCompletion();
  line.focus();
};

line.onkeydown = (event) => {
  const step = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  // Tab completes only in mid-word, so that it can always be used to leave the field.
  if (event.key === "Tab" && !event.shiftKey && /\S$/.test(line.value) && line.value !== line.dataset.tabbed) {
    line.dataset.tabbed = line.value;
    askForCompletion();
  } else if (step && line.type === "text") {
    recalled = Math.max(0, Math.min(typedBefore.length, recalled + step));
    line.value = typedBefore[recalled] ?? "";
  } else if (event.key === "PageUp" || event.key === "PageDown") {
    log.scrollBy(0, (event.key === "PageUp" ? -0.9 : 0.9) * log.clientHeight);
  } else {
    delete line.dataset.tabbed;
    return;
  }
  event.preventDefault();
};
