// The page as yote-board serves it. The static site has a main.js of its own.

import { fetchFromServer } from "./engine/server.js";
import { startOnServer } from "./engine/socket.js";
import { start } from "./start.js";

await start(startOnServer, async () => {
  const text = await (await fetchFromServer("config")).text();
  const value = (/** @type {string} */ name) => new RegExp(`^${name} (.*)$`, "m").exec(text)?.[1] ?? null;
  const name = value("guest");
  return {
    guest:
      name === null
        ? null
        : {
            name,
            isNamed: value("guestNamed") !== null,
            assist: value("guestAssist"),
            limit: value("guestLimit") ?? "",
            clock: value("guestClock")?.split(" ") ?? null,
          },
    games: value("games"),
    maxThreads: Number(value("maxThreads")),
    maxHash: Number(value("maxHash")),
  };
});
