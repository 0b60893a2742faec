// The way to yote-board's engines: a WebSocket for each process. Closing the socket ends the process.

import { fromEngine } from "../text.js";
import { EngineLost } from "./connection.js";

// The server's close codes.
const ENGINE_FAILED = 4000;
const NO_ROOM = 4001;

/** @type {import("./connection.js").StartEngine} */
export function startOnServer(program, receive, end) {
  const socket = new WebSocket(`ws://${location.host}/connect/${program}`);
  /** @type {string[]} */
  const unsent = [];
  socket.onopen = () => unsent.splice(0).forEach((message) => socket.send(message));
  socket.onmessage = (event) => receive(String(event.data));
  socket.onclose = ({ code, reason }) =>
    end(
      new EngineLost(
        code === ENGINE_FAILED ? "crash" : code === NO_ROOM ? "full" : "offline",
        fromEngine(reason),
      ),
    );
  return {
    send: (message) =>
      socket.readyState === WebSocket.CONNECTING ? unsent.push(message) : socket.send(message),
    close: () => socket.close(),
  };
}
