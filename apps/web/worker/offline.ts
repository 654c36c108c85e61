// Caches one build of the app for offline use: its page, the first screen's files, and any other files once they load.

declare const self: ServiceWorkerGlobalScope;

const { scope } = self.registration;
const CACHE = `roam:${scope}`;

/** If the network has not answered after this long, the cached page is served. */
const NETWORK_TIMEOUT_MS = 2000;

/** The statuses that a proxy returns when the server behind it is down. */
const UNREACHABLE = [502, 503, 504];

/** Caches the page and its files. The page is stored last, so that it is never cached without its files. */
export async function cachePage(response: Response): Promise<void> {
  // The cached page is served for URLs of any depth, so its base must be absolute.
  const page = (await response.text()).replace(/<base href="[^"]*"/, `<base href="${scope}"`);
  const files = [...page.matchAll(/"\.\/(assets\/[^"]+)"/g)].map(([, path]) => scope + path);
  const cache = await caches.open(CACHE);
  if (!page.includes('<title>roam</title>') || page === (await (await cache.match(scope))?.text())) return;
  await cache.addAll(files);
  const headers = ['content-type', 'content-security-policy', 'referrer-policy'].map((name): [string, string] => [
    name,
    response.headers.get(name) ?? '',
  ]);
  await cache.put(scope, new Response(page, { headers }));
  for (const { url } of await cache.keys()) if (url !== scope && !files.includes(url)) await cache.delete(url);
}

export async function servePage(event: FetchEvent): Promise<Response> {
  const fresh = fetch(event.request).then((response) => {
    const isPage = response.ok && response.headers.get('content-type')?.startsWith('text/html');
    if (isPage) event.waitUntil(cachePage(response.clone()).catch(() => {}));
    return response;
  });
  const timeout = new Promise<undefined>((resolve) => setTimeout(resolve, NETWORK_TIMEOUT_MS));
  const answer = await Promise.race([fresh.catch(() => undefined), timeout]);
  if (answer && !UNREACHABLE.includes(answer.status)) return answer;
  return (await caches.match(scope, { cacheName: CACHE })) ?? fresh;
}

/**
 * Serves an asset from the cache if possible. An asset's name changes with its content, so a cached copy is never
 * stale.
 */
export async function serveAsset(event: FetchEvent): Promise<Response> {
  const { request } = event;
  const cache = await caches.open(CACHE);
  const cached = await cache.match(request, { ignoreVary: true });
  if (cached) return cached;
  const response = await fetch(request);
  if (response.ok) event.waitUntil(cache.put(request, response.clone()).catch(() => {}));
  return response;
}
