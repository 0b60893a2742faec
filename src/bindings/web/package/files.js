// Where the package's files are.

/**
 * Bundlers look for this very form, and copy the file. Nothing is evaluated until it is needed, since some
 * leave no `import.meta`. A net has the name that the engine asks for, but some hosts serve no `.net`.
 * @type {Record<string, [file: string, beside: () => URL]>}
 */
const FILES = {
  engine: ["engine.wasm", () => new URL("./engine.wasm", import.meta.url)],
  worker: ["worker.js", () => new URL("./worker.js", import.meta.url)],
  "yote.net": ["yote-net.bin", () => new URL("./yote-net.bin", import.meta.url)],
  "yut.net": ["yut-net.bin", () => new URL("./yut-net.bin", import.meta.url)],
};

export const ADVICE = "If a bundler has moved the code, give createEngine the package's folder as `assets`.";

/** @param {string} name @param {URL} [assets] */
export function locate(name, assets) {
  const [file, beside] = FILES[name];
  if (assets) {
    const url = new URL(assets);
    url.pathname = url.pathname.replace(/\/?$/, `/${file}`);
    return url;
  }
  try {
    return beside();
  } catch (cause) {
    throw new Error(`${file} cannot be found. ${ADVICE}`, { cause });
  }
}

/** By address. @type {Map<string, Promise<WebAssembly.Module>>} */
const modules = new Map();

/**
 * Once for all engines. Not as a stream, which would need the host to know the media type.
 * @param {URL} file @param {(file: URL) => Promise<Uint8Array<ArrayBuffer>>} read
 */
export async function compile(file, read) {
  const module = modules.get(file.href) ?? read(file).then((bytes) => WebAssembly.compile(bytes));
  modules.set(file.href, module);
  try {
    return await module;
  } catch (cause) {
    modules.delete(file.href);
    // Many servers answer with their index page for a file that they lack.
    if (!(cause instanceof WebAssembly.CompileError)) throw cause;
    throw new Error(`${file} cannot be compiled: ${cause.message}. ${ADVICE}`, { cause });
  }
}
