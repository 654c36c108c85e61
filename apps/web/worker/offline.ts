// Keeps one build: its page, what the first screen needs, and whatever else of it has been loaded.

declare const self: ServiceWorkerGlobalScope;

const { scope } = self.registration;
const CACHE = `roam:${scope}`;

/** On a link that hangs, the kept page opens after this long. */
const NETWORK_MS = 2000;

/** What a proxy answers for a server that is down. */
const UNREACHABLE = [502, 503, 504];

/** The page comes last, so that it is never kept without its files. */
export async function keepPage(response: Response): Promise<void> {
  // It stands in at any depth, so its base cannot be relative.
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

export async function pageFor(event: FetchEvent): Promise<Response> {
  const fresh = fetch(event.request).then((response) => {
    const isPage = response.ok && response.headers.get('content-type')?.startsWith('text/html');
    if (isPage) event.waitUntil(keepPage(response.clone()).catch(() => {}));
    return response;
  });
  const late = new Promise<undefined>((resolve) => setTimeout(resolve, NETWORK_MS));
  const answer = await Promise.race([fresh.catch(() => undefined), late]);
  if (answer && !UNREACHABLE.includes(answer.status)) return answer;
  return (await caches.match(scope, { cacheName: CACHE })) ?? fresh;
}

/** A file's name changes with its content, so a kept one is always right. */
export async function assetFor(event: FetchEvent): Promise<Response> {
  const { request } = event;
  const cache = await caches.open(CACHE);
  const kept = await cache.match(request, { ignoreVary: true });
  if (kept) return kept;
  const response = await fetch(request);
  if (response.ok) event.waitUntil(cache.put(request, response.clone()).catch(() => {}));
  return response;
}
