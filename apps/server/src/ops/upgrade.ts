import { realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { storedBuildId } from '@roam/home/build-id';
import { hasDescriptorsFor } from '@roam/home/platform/file-descriptors';
import { spawnProgram } from '../host/programs/spawn.ts';
import type { Clock } from '../platform/clock.ts';
import type { Logger } from '../platform/log.ts';
import type { Settings } from '../platform/settings.ts';
import type { Alerts } from './alerts.ts';

const POLL_MS = 2000;
const MAX_POLL_MS = 30_000;
const CHECK_TIMEOUT_MS = 60_000;

/** An install that has to compile SQLite cannot start for minutes. The owner is alerted only after this long. */
const ALERT_AFTER_MS = 10 * 60_000;

interface UpgradeDeps {
  /** The path by which roam was run. It may be a link, which an upgrade points to the new version. */
  program: string;
  settings: Settings;
  alerts: Alerts;
  clock: Clock;
  log: Logger;
  isBusy(): boolean;
  restart(): void;
}

function installedBuildId(program: string): string | undefined {
  try {
    return storedBuildId(dirname(realpathSync(program)));
  } catch {
    return undefined;
  }
}

/** Restarts the server when another build has been installed, once that build has shown that it can serve this home. */
export async function followUpgrades({
  program,
  settings,
  alerts,
  clock,
  log,
  isBusy,
  restart,
}: UpgradeDeps): Promise<void> {
  const ownBuildId = installedBuildId(program);
  if (ownBuildId === undefined) return;
  let failingSince: number | undefined;
  let pauseMs = POLL_MS;
  for (;;) {
    await clock.sleep(pauseMs);
    const buildId = installedBuildId(program);
    if (buildId === undefined || isBusy()) continue;
    if (buildId === ownBuildId || !settings.config.restart_after_upgrade) {
      failingSince = undefined;
      pauseMs = POLL_MS;
      alerts.clear('upgrade');
      continue;
    }
    if (!hasDescriptorsFor('program')) continue;

    const check = [program, 'serve', '--check'];
    const env = process.env as Record<string, string>;
    const { failed, stderr } = await spawnProgram(process.execPath, check, env, { timeout: CHECK_TIMEOUT_MS });
    if (!failed && !isBusy()) return restart();
    if (!failed) continue;

    const cause = /^roam: (.*)/m.exec(stderr)?.[1] ?? '';
    if (failingSince === undefined) log.info({ cause }, 'another build is installed, and is not ready');
    failingSince ??= clock.now();
    pauseMs = Math.min(pauseMs + POLL_MS, MAX_POLL_MS);
    if (clock.now() - failingSince < ALERT_AFTER_MS) continue;
    alerts.raise(
      'upgrade',
      `The newly installed version of roam cannot start, so the old server keeps running. ${cause} \`roam doctor\` says more.`,
    );
  }
}
