// This stands at the top of the page, since a download that was cut short has none of the other scripts.
addEventListener("load", () => {
  if (!document.getElementById("end")) document.body.textContent = "This file was cut short. Download the game again.";
});
