// Tells the person when an engine or the server is in trouble.

import { health } from "../engine/connection.js";
import { t } from "../lang/language.js";
import { capitalised } from "../text.js";
import { toast } from "./toast.js";

/** @import { Wait } from "../engine/connection.js" */

export function reportHealth() {
  /** What each engine waits for, by its role. @type {Map<string, Wait | null>} */
  const waits = new Map();
  /** @type {Wait | null | undefined} */
  let shown;
  let dismiss = () => {};
  health.addEventListener("wait", (event) => {
    waits.set(.../** @type {CustomEvent<[string, Wait | null]>} */ (event).detail);
    const cause = [...waits.values()].find(Boolean);
    if (cause === shown) return;
    shown = cause;
    dismiss();
    if (cause) dismiss = toast(() => t.health[cause], { stays: true });
  });
  const told = new Set();
  health.addEventListener("warning", (event) => {
    const { detail } = /** @type {CustomEvent<string>} */ (event);
    if (!told.has(detail)) toast(`${capitalised(detail)}.`);
    told.add(detail);
  });
  health.addEventListener("restart", () => toast(t.health.restarted));
}
