import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdir, readlink, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { finished } from 'node:stream/promises';
import { setTimeout as delay, setImmediate } from 'node:timers/promises';
import { promisify } from 'node:util';
import { startDetached } from '@roam/home/detach';
import type { Home } from '@roam/home/home';
import { connectIn } from '@roam/home/unix-socket';
import { readLastEvent, scanEvents } from '@roam/journal/reader';
import { codeOf } from '@roam/protocol/errors';
import { HOLDER_SOCKET, JOURNAL_FOLDER } from '@roam/protocol/holder';
import type { FastifyBaseLogger } from 'fastify';
import type { HistoryThread } from '../history/thread.ts';
import { HolderLink } from './holder-link.ts';
import type { SessionHost } from './host.ts';
import { checkLaunch } from './launch-checks.ts';
import { endProcessTree, lastSpawnMs } from './process-tree.ts';
import { linkSshAgent, unlinkSshAgent } from './ssh-agent.ts';

/** These keep a holder small, and cost a flood little. glibc gives back only what it maps, and keeps a heap for each thread. */
const HOLDER_FLAGS = ['--max-semi-space-size=1', '--v8-pool-size=1', '--expose-gc'];
const HOLDER_ENV = { MALLOC_ARENA_MAX: '1', MALLOC_MMAP_THRESHOLD_: '4096', UV_THREADPOOL_SIZE: '1' };

/** Only these mean that no holder is there. Any other failure, such as too many open files, may pass. */
const GONE = new Set<unknown>(['ENOENT', 'ENOTDIR', 'ECONNREFUSED', 'ENOTSOCK']);
const RECONNECT_MS = 250;
const SHORT_COMMAND_MS = 60_000;

export interface LocalHostParts {
  home: Home;
  holderProgram: string;
  history: HistoryThread;
  log: FastifyBaseLogger;
}

/** Runs sessions on the server's own machine. */
export function localHost({ home, holderProgram, history, log }: LocalHostParts): SessionHost {
  const journal = (id: string) => join(home.session(id), JOURNAL_FOLDER);

  const connect: SessionHost['connect'] = async (id, listener) => {
    for (;;) {
      const socket = connectIn(home.session(id), HOLDER_SOCKET);
      try {
        await once(socket, 'connect');
        return new HolderLink(socket, listener, (err) =>
          log.error({ err, session: id }, 'dropped the link to a holder'),
        );
      } catch (error) {
        if (GONE.has(codeOf(error))) return undefined;
        await delay(RECONNECT_MS);
      }
    }
  };

  return {
    connect,
    check: checkLaunch,

    async launch(id, launch) {
      const folder = home.session(id);
      const holderLog = join(folder, 'holder.log');
      await mkdir(folder, { recursive: true, mode: 0o700 });
      const agent = launch.env.SSH_AUTH_SOCK && linkSshAgent(folder, id, [launch.env.SSH_AUTH_SOCK]);
      const env = agent ? { ...launch.env, SSH_AUTH_SOCK: agent } : launch.env;

      // The id is an argument only so that `ps` shows whose holder this is.
      const channel = startDetached({
        args: [...HOLDER_FLAGS, holderProgram, id],
        cwd: folder,
        env: HOLDER_ENV,
        log: holderLog,
      });
      channel.once('data', () => channel.end(JSON.stringify({ ...launch, env })));
      await finished(channel, { writable: false });
    },

    endProcesses: endProcessTree,
    lastSpawnMs,
    folderOf: (pid) => readlink(`/proc/${pid}/cwd`).catch(() => undefined),
    useSshAgent: (id, candidates) => linkSshAgent(home.session(id), id, candidates),

    async storeToken(id, token) {
      await mkdir(home.session(id), { recursive: true, mode: 0o700 });
      await writeFile(home.agentToken(id), token, { mode: 0o600 });
    },

    async outputOf({ command: [program = '', ...args], cwd, env }) {
      const running = promisify(execFile)(program, args, {
        cwd,
        env,
        timeout: SHORT_COMMAND_MS,
        killSignal: 'SIGKILL',
      });
      running.child.stdin?.end();
      return (await running).stdout;
    },

    async remove(id) {
      unlinkSshAgent(home.session(id), id);
      await rm(home.session(id), { recursive: true, force: true, maxRetries: 3 });
    },

    lastEvent: (id) => readLastEvent(journal(id)),
    async *events(id) {
      for (const batch of scanEvents(journal(id))) {
        yield batch;
        await setImmediate();
      }
    },
    query: (id, name, query) => history.run(name, { ...query, folder: journal(id) } as never),
    read: (id, name, query, control) => history.read(name, journal(id), query, control),
    transcript: (query) => history.run('transcript', query),
    screen: (snapshot, size, ansi) => history.run('screen', { snapshot, size, ansi }),
  };
}
