// The page as a static site: its engines are workers of its own.

import { EngineLost } from "./engine/connection.js";
import { keepOffline } from "./offline.js";
import { createEngine } from "./package/browser.js";
import { start } from "./start.js";
import { messageOf } from "./text.js";

/** In MiB, for each of a tab's engines. A phone closes a page that takes much more. */
const MAX_HASH = 64;

/** @type {import("./engine/connection.js").StartEngine} */
function startInWorker(_program, receive, end) {
  const onError = (/** @type {unknown} */ error) => end(new EngineLost("crash", messageOf(error)));
  const engine = createEngine(receive, { onError }).catch(onError);
  return {
    send: (message) => void engine.then((started) => started?.send(message)),
    close: () => void engine.then((started) => started?.close()),
  };
}

await start(startInWorker, async () => ({ guest: null, games: null, maxThreads: 1, maxHash: MAX_HASH }));
await keepOffline();
