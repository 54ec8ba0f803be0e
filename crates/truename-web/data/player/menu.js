// The menu, with the settings and the transcript that every page has.

/** @param {() => LogEvent[]} story All that has been shown. */
function setUpMenu(story) {
  const menu = part("menu");
  part("open-menu").onclick = () => {
    menu.showModal();
    document.dispatchEvent(new Event(ATTENTION_CHANGED));
  };
  menu.onclose = () => document.dispatchEvent(new Event(ATTENTION_CHANGED));
  part("close-menu").onclick = () => menu.close();
  menu.addEventListener("click", ({ target }) => {
    // Only the backdrop is the dialog itself, since its contents fill it.
    if (target === menu) menu.close();
  });
  part("download-transcript").onclick = () => download(`${fileStem()}-transcript.txt`, transcript(story()));
  setUpSetting("theme");
  setUpSetting("size");
}

/** @param {string} name That of its control, its preference, and the attribute that the style sheet reads. */
function setUpSetting(name) {
  const control = part(name);
  const remembered = preferences.get(name);
  control.value = remembered;
  document.documentElement.dataset[name] = remembered;
  control.onchange = () => {
    document.documentElement.dataset[name] = control.value;
    preferences.set(name, control.value);
  };
}

/** As `truename play` writes it, so that it can serve as a world's test. @type {(story: LogEvent[]) => string} */
function transcript(story) {
  const line = ({ typed, aside, heading, text }) => {
    if (typed !== undefined) return `\n> ${typed}\n`;
    if (aside) return `# ${aside}\n`;
    return `${heading ?? text}\n`;
  };
  return story.map(line).join("");
}
