// Within each page, before anything is drawn or fetched: its folder, language and theme. Any browser runs it.
(function () {
  var html = document.documentElement;
  var about = /** @type {HTMLElement} */ (document.currentScript).dataset;
  var languages = String(about.languages).split(" ");
  var address = new URL(location.href);
  var file = new RegExp("/(index|" + languages.join("|") + ")(\\.html)?$").exec(address.pathname);
  var folder = (file ? address.pathname.slice(0, file.index) : address.pathname).replace(/\/?$/, "/");
  /** @param {(string | null)[]} wishes */
  function firstKnown(wishes) {
    return wishes.map((wish) => String(wish).slice(0, 2).toLowerCase()).filter((wish) => languages.indexOf(wish) >= 0)[0];
  }
  var chosen = firstKnown([address.searchParams.get("lang")]);
  try {
    if (chosen) localStorage.setItem("kletka.language", chosen);
    chosen = firstKnown([localStorage.getItem("kletka.language")]);
  } catch (refused) {}
  var usual = chosen || firstKnown((navigator.languages || []).slice()) || html.lang;
  // A file that is named for its language keeps it, so that a search engine can read each.
  var wanted = chosen || (file && file[1] !== "index" ? html.lang : usual);
  if (wanted !== html.lang) {
    html.style.display = "none";
    html.dataset.leaving = "";
    return location.replace(folder + wanted + ".html" + address.search + address.hash);
  }
  address.searchParams.delete("lang");
  var query = new URL(location.href).searchParams.has("lang") && chosen ? address.search : location.search;
  history.replaceState(history.state, "", folder + (wanted === usual ? "" : wanted + ".html") + query + address.hash);

  html.dataset.path = about.path;
  html.dataset.root = folder.slice(0, folder.length - String(about.path).replace(/\/$/, "").length);
  if (about.redrawn === "always" || (about.redrawn === "for-query" && query)) html.dataset.waiting = "";
  var theme = /\bkletka_theme=(light|dark)/.exec(document.cookie);
  if (theme) html.dataset.theme = theme[1];

  // A browser never asks again for a script that was cut off, and the page would stay dead.
  // So it is loaded anew once the host answers; but not again and again from a host that lacks the script.
  var fromHost = window.fetch;
  var arrival = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"))[0];
  var mayHelp = arrival && arrival.type !== "reload";
  function loadAgain() {
    fromHost(location.href, { cache: "no-store" }).then(
      function () { if (mayHelp) location.reload(); },
      function () { mayHelp = true; setTimeout(loadAgain, 2000); }
    );
  }
  addEventListener("error", function (event) { if (event.target instanceof HTMLScriptElement) loadAgain(); }, true);
  addEventListener("cut-off", loadAgain);
})();
