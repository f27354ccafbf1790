// Keeps every file of one build, so that the page works offline. The build puts `VERSION` and `FILES` above this.
/* global VERSION, FILES */

// Copies of the site under other paths of one host have their own caches.
const PREFIX = `houserule ${registration.scope} `;
const CACHE = PREFIX + VERSION;

/** Fetches what the cache lacks. A file that the host refuses is left out, and a broken connection throws. */
async function fill() {
  const cache = await caches.open(CACHE);
  await Promise.all(
    (await missingFiles()).map(async (file) => {
      const response = await fetch(file, { cache: "no-cache" });
      if (response.ok) await cache.put(file, response);
      else await response.body?.cancel();
    }),
  );
}

async function missingFiles() {
  const cache = await caches.open(CACHE);
  const held = new Set((await cache.keys()).map(({ url }) => url));
  return FILES.filter((file) => !held.has(new URL(file, location.href).href));
}

/** Tries the missing files again, and tells a page which are still not there. */
async function check(page) {
  await fill().catch(() => undefined);
  page.postMessage({ missing: await missingFiles() });
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await clients.claim();
}

async function answer(request) {
  const address = request.url.replace(/[?#].*/, "").replace(/\/index\.html$/, "/");
  return (await caches.match(address, { cacheName: CACHE, ignoreVary: true })) ?? fetch(request);
}

addEventListener("install", (event) => event.waitUntil(fill()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("fetch", (event) => event.request.method === "GET" && event.respondWith(answer(event.request)));
addEventListener("message", (event) => event.waitUntil(event.data === "check" ? check(event.source) : skipWaiting()));
