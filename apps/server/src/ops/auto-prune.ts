import { type PruneDeps, prune, pruneLimits } from '../actions/prune.ts';
import type { Logger } from '../platform/log.ts';
import type { Alerts } from './alerts.ts';

const INTERVAL_MS = 3_600_000;

/** Prunes by the limits in config.toml, now and every hour. The owner is alerted while the size limit cannot be met. */
export async function pruneHourly(deps: PruneDeps & { alerts: Alerts; log: Logger }): Promise<void> {
  const { settings, alerts, clock, log } = deps;
  for (;;) {
    const result = await prune(deps, pruneLimits({}, settings)).catch((err) => log.error({ err }, 'could not prune'));
    if (result?.overSize) alerts.raise('prune', result.overSize);
    else alerts.clear('prune');
    await clock.sleep(INTERVAL_MS);
  }
}
