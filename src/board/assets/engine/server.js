// Reading from yote-board.

import { t } from "../lang/language.js";
import { fromEngine } from "../text.js";

/** @param {string} address */
export async function fetchFromServer(address) {
  const response = await fetch(address).catch((cause) => {
    throw new Error(t.causes.noServer, { cause });
  });
  if (!response.ok) throw new Error(fromEngine(await response.text()));
  return response;
}
