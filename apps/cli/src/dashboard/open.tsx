import { EventEmitter } from 'node:events';
import { IdleDetector } from '@roam/client/idle-detector';
import { retryingApi } from '@roam/client/retrying-api';
import { type Backend, BackendContext, createQueryClient } from '@roam/dashboard/backend';
import { LiveSessions } from '@roam/dashboard/live-sessions';
import { Unsent } from '@roam/dashboard/unsent';
import { putTextBack } from '@roam/dashboard/use-draft';
import { environmentManager, QueryClientProvider } from '@tanstack/react-query';
import { Box, render } from 'ink';
import { absoluteFolder } from '../arguments/folder.ts';
import { describeCallerFolder } from '../server/caller-folder.ts';
import { chooseServer } from '../server/connect.ts';
import { environmentToSend } from '../server/environment.ts';
import { ensureLauncherIfServerIsNiced } from '../server/launcher.ts';
import { KeyReader } from '../terminal/keys.ts';
import { Dashboard } from './dashboard.tsx';
import { parseDrop } from './files/dropped-paths.ts';
import { loadPersistedState } from './storage/state-file.ts';
import { putExtrasBack, StoredContext } from './storage/stored.ts';
import { unsentStorage } from './storage/unsent-storage.ts';
import { type Tty, TtyContext } from './ui/context.ts';
import { Screen } from './ui/screen.ts';

/**
 * Shows the dashboard until the user leaves. It never starts the server when reconnecting, since that would undo `roam
 * down`.
 */
export function openDashboard(): void {
  const server = chooseServer();
  ensureLauncherIfServerIsNiced(server).catch(() => {});
  const cwd = server.login ? undefined : absoluteFolder();
  const live = new LiveSessions();
  live.follow(server.transport);
  const idleDetector = new IdleDetector();
  const { view, drafts, ...stored } = loadPersistedState(server.home);
  const env = environmentToSend(server);
  const onWake = (wake: () => void) => live.connection.listen(() => live.connection.value.state === 'live' && wake());
  const unsent = new Unsent({
    api: server.api,
    env,
    callerFolder: (folder) => describeCallerFolder(folder ?? absoluteFolder()),
    onWake,
    storage: unsentStorage(server),
    putBack(box, draft) {
      putTextBack(drafts, box, draft.text);
      putExtrasBack(stored, box, draft);
    },
  });
  unsent.resume();
  const backend: Backend = {
    api: retryingApi(server.api, { onWake }),
    transport: server.transport,
    live,
    idleDetector,
    guest: server.login?.guest,
    env,
    unsent,
    view,
    drafts,
  };
  // Without a `window`, react-query assumes that it runs on a web server, and never refetches.
  environmentManager.setIsServer(() => false);
  const queries = createQueryClient();

  const screen = new Screen(new KeyReader((text) => parseDrop(text) !== undefined));
  const tty: Tty = { screen, home: server.home, cwd, keys: { count: 0 }, handleKey: () => {} };
  const tree = (isDrawn = true) => (
    <TtyContext value={tty}>
      <BackendContext value={backend}>
        <QueryClientProvider client={queries}>
          <Box flexDirection="column" height={isDrawn ? undefined : 0} overflowY="hidden">
            <StoredContext value={stored}>
              <Dashboard />
            </StoredContext>
          </Box>
        </QueryClientProvider>
      </BackendContext>
    </TtyContext>
  );

  // In debug mode, ink writes each frame whole, and `Screen` paints it. ink's own painting would clear the user's
  // scrollback when a frame fills the screen.
  const frames = Object.assign(new EventEmitter(), {
    write: (frame: string) => frame.includes('\n') && screen.show(frame),
  });
  const stdout = Object.defineProperty(frames, 'columns', { get: () => screen.size.value.cols }) as NodeJS.WriteStream;
  const ink = render(tree(), { stdout, debug: true, patchConsole: false, isScreenReaderEnabled: false });
  ink.waitUntilExit().catch((error) => {
    process.on('exit', () => console.error(error));
    process.exit(1);
  });
  screen.onKeys = (keys) => {
    idleDetector.markActive();
    for (const key of keys) {
      if (screen.isShown.get()) {
        tty.keys.count++;
        if (key.name === 'ctrl+l') screen.repaint();
        else if (key.name === 'ctrl+z') screen.suspend();
        else tty.handleKey(key);
      }
      // Render after each key, so that the next key sees the new state. Only the last render is drawn, or a key that is
      // held down would lag.
      ink.rerender(tree(key === keys.at(-1)));
    }
  };
}
