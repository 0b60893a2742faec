// Tells the person when an engine or the server is in trouble.

import { health } from "../engine/connection.js";
import { capitalised } from "../text.js";
import { toast } from "./toast.js";

const WAITS = {
  offline: "yote-board is not answering. The game goes on once you start it again.",
  full: "Too many engines are running. Close another tab of this board, and the game will go on.",
  download: "The engine could not be downloaded. Check your connection: the game goes on once it is here.",
};

export function reportHealth() {
  /** What each engine waits for, by its role. @type {Map<string, keyof typeof WAITS | null>} */
  const waits = new Map();
  let [shown, dismiss] = ["", () => {}];
  health.addEventListener("wait", (event) => {
    waits.set(.../** @type {CustomEvent<[string, keyof typeof WAITS | null]>} */ (event).detail);
    const cause = [...waits.values()].find(Boolean);
    const text = cause ? WAITS[cause] : "";
    if (text === shown) return;
    shown = text;
    dismiss();
    if (text) dismiss = toast(text, { stays: true });
  });
  const told = new Set();
  health.addEventListener("warning", (event) => {
    const { detail } = /** @type {CustomEvent<string>} */ (event);
    if (!told.has(detail)) toast(`${capitalised(detail)}.`);
    told.add(detail);
  });
  health.addEventListener("restart", () =>
    toast("An engine stopped and was started again. The game is intact."),
  );
}
