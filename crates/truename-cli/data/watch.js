// Under `--watch`: reloads the page when the book has been saved, and shows what was wrong with it.
"use strict";

(() => {
  const RETRY_DELAY = 1000;
  const edition = new URL(document.currentScript.src).searchParams.get("edition");
  const banner = document.createElement("pre");
  banner.role = "alert";
  banner.title = "Double-click to put this away";
  banner.ondblclick = () => banner.remove();
  banner.style.cssText = `position: fixed; z-index: 10; inset: auto 0 0; max-height: 50vh; margin: 0; padding: 1rem;
    overflow: auto; border-top: 4px solid; background: #26221c; color: #fff; font-size: .85rem;`;
  let seen = "";
  let asking;

  /** @param {{mistake: string, news: string}} status */
  function show({ mistake, news }) {
    const kept = edition === "0" ? "" : "\n\nThis is the last site that built.";
    banner.textContent = mistake ? mistake + kept : news;
    banner.style.borderColor = mistake ? "#e5484d" : "#f5b73d";
    if (banner.textContent) document.body.append(banner);
    else banner.remove();
  }

  /** Waits for each change. A browser allows few connections, so a hidden tab holds none. */
  async function listen() {
    asking?.abort();
    const { signal } = (asking = new AbortController());
    while (!document.hidden && !signal.aborted) {
      try {
        const status = await (await fetch(`/-/status?${seen}`, { signal })).json();
        if (status.edition !== edition) return location.reload();
        seen = status.mark;
        show(status);
      } catch {
        await new Promise((resolve) => setTimeout(resolve, RETRY_DELAY));
      }
    }
  }

  document.addEventListener("visibilitychange", listen);
  listen();
})();
