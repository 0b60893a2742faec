// Reading one of the package's files in a browser.

/** The network or the host failed, and the engine did not. Starting it again may work. */
export class DownloadError extends Error {
  name = "DownloadError";
}

/** @param {URL} file */
export async function download(file) {
  try {
    const response = await fetch(file);
    if (!response.ok) throw new Error(`the host answers ${response.status}`);
    return new Uint8Array(await response.arrayBuffer());
  } catch (cause) {
    throw new DownloadError(`${file} cannot be downloaded: ${/** @type {Error} */ (cause).message}`, {
      cause,
    });
  }
}
