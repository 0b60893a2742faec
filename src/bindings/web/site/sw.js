// The service worker: it holds one whole release of the site, and serves that. `build` fills in the first two lines.

const RELEASE = "__RELEASE__";
const FILES = "__FILES__".split(" ").map((file) => file.split(":"));

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
/** Other copies of the site, in other folders of the host, have caches of their own. */
const FAMILY = `yote-board ${scope} `;
const CACHE = FAMILY + RELEASE;
/** Each file's SHA-256, by its address. */
const HASHES = new Map(FILES.map(([hash, name]) => [new URL(name, scope).href, hash]));

/** Fetches the files that the cache lacks. It fails if one is of another release, as while a new one is being uploaded. */
async function fill() {
  const cache = await caches.open(CACHE);
  const held = new Set((await cache.keys()).map(({ url }) => url));
  const store = async (/** @type {string} */ address) => {
    const response = await fetch(address, { cache: "no-cache" });
    const body = await response.arrayBuffer();
    if ((await sha256(body)) !== HASHES.get(address)) throw new Error(`${address} is not of this release`);
    // Some hosts redirect index.html, and a page may not be opened from a redirected response.
    await cache.put(address, new Response(body, { headers: response.headers }));
  };
  await Promise.all([...HASHES.keys()].filter((address) => !held.has(address)).map(store));
}

/** @param {ArrayBuffer} bytes */
async function sha256(bytes) {
  const hash = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function activate() {
  const stale = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

worker.addEventListener("install", (event) => event.waitUntil(fill()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
// Any site on the same host can clear the cache, so the page asks for a refill whenever it is opened.
worker.addEventListener("message", (event) =>
  event.waitUntil(event.data === "refill" ? fill().catch(() => {}) : worker.skipWaiting()),
);
worker.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  const address = origin + pathname.replace(/\/$/, "/index.html");
  if (event.request.method !== "GET" || !HASHES.has(address)) return;
  const kept = caches.match(address, { cacheName: CACHE, ignoreVary: true });
  event.respondWith(kept.then((response) => response ?? fetch(event.request)));
});
