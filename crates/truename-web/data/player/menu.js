// The menu, with the settings and the transcript that every page has.

/** @param {() => LogEvent[]} story All that has been shown. */
function setUpMenu(story) {
  const menu = part("menu");
  part("open-menu").onclick = () => {
    menu.showModal();
    document.dispatchEvent(new Event(ATTENTION));
  };
  menu.onclose = () => document.dispatchEvent(new Event(ATTENTION));
  part("close-menu").onclick = () => menu.close();
  // Only the backdrop is the dialog itself, since its contents fill it.
  menu.addEventListener("click", ({ target }) => target === menu && menu.close());
  part("download-transcript").onclick = () => download(`${fileStem()}-transcript.txt`, transcript(story()));
  for (const setting of ["theme", "size"]) {
    const apply = (value) => (document.documentElement.dataset[setting] = part(setting).value = value);
    apply(preferences.get(setting));
    part(setting).onchange = ({ target }) => preferences.set(setting, apply(target.value));
  }
}

/** As `truename play` writes it, so that it can serve as a world's test. @type {(story: LogEvent[]) => string} */
function transcript(story) {
  const line = ({ typed, aside, heading, text }) => {
    if (typed !== undefined) return `\n> ${typed}\n`;
    return aside ? `# ${aside}\n` : `${heading ?? text}\n`;
  };
  return story.map(line).join("");
}
