import { realpathSync } from 'node:fs';
import { dirname } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { storedBuildId } from '@roam/home/build-id';
import { hasDescriptorsFor } from '@roam/home/descriptors';
import { execa } from 'execa';
import type { FastifyBaseLogger } from 'fastify';
import type { Settings } from '../platform/settings.ts';
import type { Alerts } from './alerts.ts';

const POLL_MS = 2000;
const CHECK_MS = 60_000;

/** An install that has to compile SQLite is not ready for minutes. */
const PATIENCE_MS = 10 * 60_000;
const LONGEST_PAUSE_MS = 30_000;

interface UpgradeParts {
  /** As it was run, which may be a link that an upgrade points elsewhere. */
  program: string;
  settings: Settings;
  alerts: Alerts;
  log: FastifyBaseLogger;
  isBusy(): boolean;
  restart(): void;
}

function installedBuild(program: string): string | undefined {
  try {
    return storedBuildId(dirname(realpathSync(program)));
  } catch {
    return undefined;
  }
}

/** Restarts the server into another build, once that is installed and has shown that it can serve this home. */
export async function followUpgrades({ program, settings, alerts, log, isBusy, restart }: UpgradeParts): Promise<void> {
  const own = installedBuild(program);
  let since: number | undefined;
  for (let pauseMs = POLL_MS; own !== undefined; ) {
    await delay(pauseMs);
    const installed = installedBuild(program);
    if (installed === undefined || isBusy()) continue;
    if (installed === own || !settings.config.restart_after_upgrade) {
      [since, pauseMs] = [undefined, POLL_MS];
      alerts.clear('upgrade');
      continue;
    }
    if (!hasDescriptorsFor('program')) continue;
    const { failed, stderr } = await execa(process.execPath, [program, 'serve', '--check'], {
      reject: false,
      timeout: CHECK_MS,
    });
    if (!failed && !isBusy()) return restart();
    if (!failed) continue;

    const cause = /^roam: (.*)/m.exec(stderr)?.[1] ?? '';
    if (since === undefined) log.info({ cause }, 'another build is installed, and is not ready');
    since ??= Date.now();
    pauseMs = Math.min(pauseMs + POLL_MS, LONGEST_PAUSE_MS);
    if (Date.now() - since < PATIENCE_MS) continue;
    alerts.raise(
      'upgrade',
      `The roam that is installed now cannot start, so the old server goes on. ${cause} \`roam doctor\` says more.`,
    );
  }
}
