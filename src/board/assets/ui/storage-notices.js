// Tells the person when a save cannot be read or written, and when their games are somewhere else.

import { t } from "../lang/language.js";
import { allGames, describeUnsaved, isBlank, unsavedGames } from "../store/library.js";
import { storageEvents } from "../store/storage.js";
import { sentences } from "../text.js";
import { download } from "./download.js";
import { toast } from "./toast.js";

/** On an iPhone or iPad, whether the page was opened from the home screen. Undefined elsewhere. */
export const isHomeScreenApp = /** @type {{ standalone?: boolean }} */ (navigator).standalone;

export function reportUnreadableSaves() {
  storageEvents.addEventListener("aside", (event) => {
    const { name, what, why, text } = /** @type {CustomEvent<Record<string, string>>} */ (event).detail;
    const action = { label: () => t.page.download, run: () => download(name, text) };
    toast(sentences(t.saves.unreadable[what](why), t.saves.setAside), {
      action,
      stays: true,
    });
  });
}

/** The notice comes back for every further game, and goes once all are saved. @param {() => void} openLibrary @param {() => void} changed */
export function reportUnsavedGames(openLibrary, changed) {
  let [told, dismiss, isDue] = ["", () => {}, false];
  const tell = () => {
    isDue = false;
    const text = describeUnsaved();
    const state =
      text &&
      [
        text,
        ...unsavedGames()
          .map(({ id }) => id)
          .sort(),
      ].join();
    if (state === told) return;
    told = state;
    dismiss();
    changed();
    if (!text) return;
    const action = { label: () => t.saves.makeRoom, run: openLibrary };
    dismiss = toast(() => sentences(describeUnsaved(), t.saves.full), {
      action,
      stays: true,
    });
  };
  // An import makes thousands of changes at once.
  storageEvents.addEventListener("change", () => {
    if (!isDue) queueMicrotask(tell);
    isDue = true;
  });
  addEventListener("beforeunload", (event) => told && event.preventDefault());
  tell();
}

/** An app on an iPhone's home screen has a storage of its own, which starts empty. @param {() => void} openLibrary */
export function offerToBringGames(openLibrary) {
  if (!isHomeScreenApp || allGames().some(({ game }) => !isBlank(game))) return;
  const action = { label: () => t.saves.import, run: openLibrary };
  toast(() => t.saves.notInApp, {
    action,
    stays: true,
  });
}
