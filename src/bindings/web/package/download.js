// Reading one of the package's files in a browser.

import { ADVICE } from "./files.js";

/** The network or the host failed, and the engine did not. Starting it again may work. */
export class DownloadError extends Error {
  name = "DownloadError";
}

/** @param {URL} file */
export async function download(file) {
  try {
    const response = await fetch(file);
    if (response.status === 404) throw new Error(`the host answers 404. ${ADVICE}`);
    if (!response.ok) throw new Error(`the host answers ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    throw new DownloadError(`${file} cannot be downloaded: ${/** @type {Error} */ (cause).message}`, {
      cause,
    });
  }
}
