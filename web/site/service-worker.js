// Keeps the site for use offline.
//
// A page names its files by a folder that is new in each version, so versions cannot mix. A new
// version is stored whole, and is then used by each page that is opened. The older ones stay until
// no open page can need them.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;

/** Caches are shared by all the sites of an origin, among which may be other copies of this one. */
const CACHE_PREFIX = `taquin-site ${scope} `;
const CACHE = CACHE_PREFIX + SITE_FOLDER;
const VERSIONED = /^static\/[0-9a-f]{12}\//;

worker.addEventListener("install", (event) => {
  event.waitUntil(store().then(() => worker.skipWaiting()));
});

worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));

worker.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const path = request.url.slice(scope.length).replace(/[?#].*/, "");
  const page = path.replace(/(^|\/)index\.html$/, "$1");
  if (SITE_PAGES.includes(page) || SITE_FILES.includes(path)) {
    event.respondWith(storedOrFetched(page, request, CACHE));
  } else if (SITE_EXTRAS.includes(path)) {
    event.respondWith(storedOnFirstUse(path));
  } else if (SITE_PAGES.includes(`${path}/`)) {
    event.respondWith(Response.redirect(`${scope}${path}/`));
  } else if (VERSIONED.test(path)) {
    event.respondWith(storedOrFetched(path, request));
  }
});

worker.addEventListener("message", (event) => {
  if (event.data?.loaded?.startsWith(scope + SITE_FOLDER)) event.waitUntil(tidy());
});

/**
 * @param {string} path
 * @param {Request} request
 * @param {string} [cacheName] By default, any cache.
 */
async function storedOrFetched(path, request, cacheName) {
  return (await caches.match(scope + path, { cacheName, ignoreVary: true })) ?? fetch(request);
}

/** @param {string} path */
async function storedOnFirstUse(path) {
  const cache = await caches.open(CACHE);
  const stored = await cache.match(scope + path, { ignoreVary: true });
  if (stored) return stored;
  const response = await fetchFile(path);
  // A full storage must not keep the file from being used now.
  await cache.put(scope + path, response.clone()).catch(() => {});
  return response;
}

/** Stores this version. If it is only half deployed this fails, and a later visit tries again. */
async function store() {
  // Caches are listed oldest first, and this puts a version that has come back last.
  await caches.delete(CACHE);
  const cache = await caches.open(CACHE);
  try {
    const files = await Promise.all(SITE_FILES.map(fetchFile));
    for (const [index, path] of SITE_FILES.entries()) await cache.put(scope + path, files[index]);
    for (const page of SITE_PAGES) await cache.put(scope + page, await fetchPage(page));
  } catch (error) {
    await caches.delete(CACHE);
    throw error;
  }
}

/**
 * Takes a file from the browser's HTTP cache, unless a bad answer is stuck in there.
 * @param {string} path
 */
async function fetchFile(path) {
  for (const cache of /** @type {const} */ (["default", "reload"])) {
    const response = await fetch(scope + path, { cache });
    const bytes = await response.arrayBuffer();
    const { ok, headers } = response;
    // Some hosts answer every path that they lack with a page, and status 200.
    const isPage = headers.get("content-type")?.startsWith("text/html");
    const isSound = path.endsWith(".wasm") ? WebAssembly.validate(bytes) : !isPage;
    if (ok && isSound) return new Response(bytes, { headers });
  }
  throw new Error(`${path} is not deployed`);
}

/** @param {string} page */
async function fetchPage(page) {
  const response = await fetch(scope + page, { cache: "reload" });
  const html = await response.text();
  if (!html.includes(SITE_FOLDER)) throw new Error(`${response.url} is of another version`);
  return new Response(html, { headers: response.headers });
}

/** Runs when a page of this version has loaded. */
async function tidy() {
  const own = (await caches.keys()).filter((name) => name.startsWith(CACHE_PREFIX));
  // Another site of this origin may have cleared every cache.
  if (!own.includes(CACHE)) return store();
  const pages = await worker.clients.matchAll({ type: "window" });
  if (pages.length > 1) return;
  for (const older of own.slice(0, own.indexOf(CACHE))) await caches.delete(older);
}
