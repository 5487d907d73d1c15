// Fetches the page's one script, and says so for as long as that fails. The server writes this into the document.

{
  const FIRST_PAUSE_MS = 500;
  const LONGEST_PAUSE_MS = 8000;
  const src = document.currentScript?.dataset.script ?? "";
  const strip = /** @type {HTMLElement} */ (document.getElementById("problem"));

  /** @param {number} pause */
  const load = (pause) => {
    const script = Object.assign(document.createElement("script"), { src });
    script.onerror = () => {
      script.remove();
      const { words } = JSON.parse(document.getElementById("words")?.textContent ?? "");
      const notice = Object.assign(document.createElement("p"), { id: "loading", textContent: words["page.offline"] });
      if (!strip.hasChildNodes()) strip.append(notice);
      // The pause is uneven, so that phones which were turned away together do not come back together.
      setTimeout(load, pause * (0.5 + Math.random()), Math.min(2 * pause, LONGEST_PAUSE_MS));
    };
    script.onload = () => document.getElementById("loading")?.remove();
    document.head.append(script);
  };
  const tooOld = /** @type {HTMLElement} */ (document.getElementById("too-old"));
  if (getComputedStyle(tooOld).display === "none") load(FIRST_PAUSE_MS);
}
