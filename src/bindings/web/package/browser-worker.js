// The engine's worker in a browser.

import { download } from "./download.js";
import { serve } from "./instance.js";

/** In ms. Each look at the flag is a round trip to another process. */
const POLL_INTERVAL = 40;

/** @param {string} address */
function isRaised(address) {
  const request = new XMLHttpRequest();
  try {
    request.open("GET", address, false);
    request.send();
    return request.status === 200;
  } catch {
    return false;
  }
}

const handle = serve((report) => postMessage(report), isRaised, POLL_INTERVAL, download);
onmessage = ({ data }) => handle(data);
