import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import staticFiles from '@fastify/static';
import { RoamError } from '@roam/protocol/errors';
import type { FastifyInstance } from 'fastify';

/**
 * These files are served from the root and revalidated on each use. Their names do not change between builds, and a
 * service worker controls only the paths below its own.
 */
const ROOT_FILES = ['service-worker.js', 'manifest.webmanifest', 'icon-180.png', 'icon-512.png', 'badge.png'];

/** Serves the built web app: its files, and index.html at every other path outside the API. */
export async function serveWebApp(app: FastifyInstance, folder: string): Promise<void> {
  const assets = { root: join(folder, 'assets'), prefix: '/assets/', maxAge: '1y', immutable: true };
  await app.register(staticFiles, { ...assets, preCompressed: true });
  for (const name of ROOT_FILES) {
    app.get(`/${name}`, { schema: { hide: true } }, (_, reply) =>
      reply.header('cache-control', 'no-cache').sendFile(name, folder, { cacheControl: false }),
    );
  }

  app.setNotFoundHandler(async (request, reply) => {
    const [path = '/'] = request.url.split('?');
    if (!/^(GET|HEAD)$/.test(request.method) || /^\/(api|assets)\//.test(path)) {
      throw new RoamError(
        'not-found',
        `There is nothing at ${request.method} ${path}.`,
        'The routes are listed at /api/v1/openapi.json.',
      );
    }
    // A relative base lets the page find its files behind a proxy at any sub-path.
    const base = '../'.repeat(Math.max(path.split('/').length - 2, 0)) || './';
    const page = await readFile(join(folder, 'index.html'), 'utf8');
    reply.type('text/html; charset=utf-8').header('cache-control', 'no-cache');
    return page.replace('<base href="/"', `<base href="${base}"`);
  });
}
