// The page as a static site: its engines are workers of its own.

import { EngineLost } from "./engine/connection.js";
import { followLanguage, t } from "./lang/language.js";
import { keepOffline } from "./offline.js";
import { createEngine } from "./package/browser.js";
import { DownloadError } from "./package/download.js";
import { start } from "./start.js";
import { fromEngine } from "./text.js";
import { toast } from "./ui/toast.js";

/** In MiB, for each of a tab's engines. A phone closes a page that takes much more. */
const MAX_HASH = 64;
/** An engine fetches its net at `isready`. An answer this late, in ms, is worth a word. */
const SLOW_START = 2000;

/** @type {import("./engine/connection.js").StartEngine} */
function startInWorker(_program, receive, end) {
  let [timer, dismiss] = [0, () => {}];
  const stopWaiting = () => {
    clearTimeout(timer);
    dismiss();
  };
  const onError = (/** @type {unknown} */ error) =>
    end(new EngineLost(error instanceof DownloadError ? "download" : "crash", fromEngine(String(error))));
  const onLine = (/** @type {string} */ line) => {
    if (line === "readyok") stopWaiting();
    receive(line);
  };
  const engine = createEngine(onLine, { onError }).catch(onError);
  return {
    send(message) {
      if (message === "isready")
        timer = setTimeout(() => (dismiss = toast(() => t.health.downloading, { stays: true })), SLOW_START);
      void engine.then((started) => started?.send(message));
    },
    close() {
      stopWaiting();
      void engine.then((started) => started?.close());
    },
  };
}

followLanguage(() => {
  // Apps that are installed already look for their manifest under its first name.
  const href = t.code === "en" ? "manifest.json" : `manifest-${t.code}.json`;
  document.querySelector("link[rel=manifest]")?.setAttribute("href", href);
});
await start(startInWorker, async () => ({ guest: null, games: null, maxThreads: 1, maxHash: MAX_HASH }));
await keepOffline();
