// Making elements. A book's words only ever reach the page as text nodes.

/** The address of the site's top folder. */
const root = new URL("..", document.currentScript.src).href;

/**
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {...(Node | string)} children
 * @returns {HTMLElement}
 */
function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

/**
 * @param {string} words
 * @param {() => void} act
 * @returns {HTMLElement}
 */
function button(words, act) {
  const made = element("button", { type: "button" }, words);
  made.onclick = act;
  return made;
}
