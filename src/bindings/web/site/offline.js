// Keeps the site's files in the browser, and offers a newer release once it has been fetched whole.

import { t } from "./lang/language.js";
import { describeUnsaved } from "./store/library.js";
import { sentences } from "./text.js";
import { toast } from "./ui/toast.js";

export async function keepOffline() {
  // Browsers allow it only over HTTPS or on localhost, and some not in a private window. Play needs none of it.
  const workers = navigator.serviceWorker;
  const registration = await workers?.register("sw.js").catch(() => null);
  if (!registration) return;

  let mayLoseGames = false;
  /** An update reloads the page, which loses what is not saved. @param {() => void} proceed */
  const update = (proceed) => {
    const unsaved = describeUnsaved();
    if (!unsaved || mayLoseGames) return proceed();
    const run = () => {
      mayLoseGames = true;
      proceed();
    };
    toast(() => sentences(describeUnsaved(), t.update.wouldLose), {
      action: { label: () => t.update.anyway, run },
      stays: true,
    });
  };

  const offer = () => {
    const { waiting, active } = registration;
    if (!waiting || !active) return;
    const action = {
      label: () => t.update.update,
      run: () => update(() => waiting.postMessage("take over")),
    };
    toast(() => t.update.ready, { action, stays: true });
  };
  const watch = () => registration.installing?.addEventListener("statechange", offer);
  registration.addEventListener("updatefound", watch);
  watch();
  offer();

  // Every tab must follow, or its next engine would be of another release than its page.
  let controller = workers.controller;
  workers.addEventListener("controllerchange", () => {
    if (controller) update(() => location.reload());
    controller = workers.controller;
  });
  // A page on a home screen may go for weeks without being loaded again.
  addEventListener("visibilitychange", () => {
    if (document.hidden) return;
    registration.update().catch(() => {});
    registration.active?.postMessage("refill");
  });
  registration.active?.postMessage("refill");
}
