// Adding it all to a page, which reads without any of it.

// Before the page is drawn, so that it never flashes in the other theme.
restoreTheme();

addEventListener("DOMContentLoaded", () => {
  const bar = document.querySelector(".bar");
  addSearch(bar);
  addThemeButton(bar);
  addHoverPreviews();
  addTapPreviews();
  keepFolds();
  document.querySelectorAll("table.index").forEach(addTableControls);
  document.querySelectorAll(".diagram").forEach(centreDiagram);
});
