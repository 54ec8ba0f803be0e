// A diagram that is larger than its frame opens on its entry. Some browsers do so by the style sheet.

/** @param {HTMLElement} figure */
function centreDiagram(figure) {
  const canvas = figure.querySelector(".canvas");
  const fit = figure.querySelector(".fit");
  const centre = () => {
    const [frame, entry] = [canvas, canvas.querySelector(".focus")].map((own) => own.getBoundingClientRect());
    canvas.scrollLeft += entry.left + entry.width / 2 - frame.left - frame.width / 2;
    canvas.scrollTop += entry.top + entry.height / 2 - frame.top - frame.height / 2;
  };
  const offerFit = () => {
    const isWhole = canvas.scrollWidth <= canvas.clientWidth && canvas.scrollHeight <= canvas.clientHeight;
    fit.hidden = isWhole && !fit.control.checked;
  };
  fit.onchange = centre;
  new ResizeObserver(offerFit).observe(canvas);
  centre();
}
