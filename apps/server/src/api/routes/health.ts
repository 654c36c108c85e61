import { Readable } from 'node:stream';
import { RoamError } from '@roam/protocol/errors';
import { isSameSecret } from '../../access/authenticate.ts';
import { boundsOf, type PruneParts, prune } from '../../actions/prune.ts';
import { collectMetrics, type MetricParts } from '../../ops/metrics.ts';
import { type Api, tokenOf } from '../api.ts';

export function healthRoutes(api: Api, parts: MetricParts & PruneParts): void {
  const { settings } = parts;
  const readMetrics = collectMetrics(api, parts);

  // A scraper's token opens nothing else, so a monitoring system never holds a shell.
  const isScraper = (token = '') => {
    const { metrics_token: expected } = settings.config;
    return expected !== undefined && isSameSecret(token, expected);
  };
  api.route(
    'GET /metrics',
    () => Readable.from([readMetrics().join('')]),
    (request) => isScraper(tokenOf(request)),
  );

  api.route('POST /prune', ({ body }) => {
    settings.reload();
    const bounds = boundsOf(body, settings);
    if (bounds) return prune(parts, bounds, body.dryRun);
    throw new RoamError(
      'bad-request',
      'Pruning needs an age or a size.',
      'Give --older-than or --max-size-mb, or set [prune] in config.toml.',
    );
  });
}
