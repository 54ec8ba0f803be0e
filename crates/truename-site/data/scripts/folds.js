// Lists that are folded away stay as the reader left them, and are all open on paper.

/** Opens those that were open when the reader was last here, and keeps note of changes. */
function keepFolds() {
  const folds = [...document.querySelectorAll("main details")];
  const openNow = () => folds.flatMap((one, place) => (one.open ? [place] : []));
  const openOnly = (places) => folds.forEach((one, place) => { one.open = places.includes(place); });
  let beforePrinting;
  if (history.state?.folds) openOnly(history.state.folds);
  for (const one of folds) {
    one.ontoggle = () => beforePrinting || history.replaceState({ ...history.state, folds: openNow() }, "");
  }
  addEventListener("beforeprint", () => {
    beforePrinting = openNow();
    for (const one of folds) one.open = true;
  });
  addEventListener("afterprint", () => {
    openOnly(beforePrinting ?? openNow());
    beforePrinting = undefined;
  });
}
