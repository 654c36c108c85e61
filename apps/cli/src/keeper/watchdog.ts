import type { ChildProcess } from 'node:child_process';
import { setTimeout as delay } from 'node:timers/promises';
import type { Home } from '@roam/home/home';
import { readProcessTable } from '@roam/home/process-table';
import { ServerProbe } from '@roam/home/server-probe';
import { warn } from '../output/print.ts';
import { CHECK_INTERVAL_MS, type Check, HangDetector } from './hang-detector.ts';

/** Kills a service's server if it hangs, so that the keeper starts a new server. Resolves once the server has ended. */
export async function killIfHung(server: ChildProcess, home: Home, isStarting: () => boolean): Promise<void> {
  const probe = new ServerProbe(home);
  const detector = new HangDetector();

  async function check(): Promise<Check> {
    if ((await probe.check(CHECK_INTERVAL_MS)) === 'answers') return { hasAnswered: true };
    // If the process's state cannot be read, assume that it is busy, which allows the longer time.
    const processes = await readProcessTable().catch(() => []);
    const state = processes.find(({ pid }) => pid === server.pid)?.state ?? 'busy';
    return { hasAnswered: false, state, isStarting: isStarting() };
  }

  while (server.exitCode === null && server.signalCode === null) {
    const [result] = await Promise.all([check(), delay(CHECK_INTERVAL_MS)]);
    if (detector.isHungAfter(result) && server.kill('SIGKILL'))
      warn(`The server (pid ${server.pid}) stopped answering, and is being replaced. Sessions keep running.`);
  }
  probe.close();
}
