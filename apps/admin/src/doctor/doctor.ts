import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import type { AdminTasks } from '@roam/home/admin';
import { readConfig } from '@roam/home/config';
import type { Home } from '@roam/home/home';
import { VERSION } from '@roam/home/version';
import { Repos } from '@roam/server/code/repos/repos';
import { loginEnvironment } from '@roam/server/host/login-shell';
import { planAddress } from '@roam/server/ops/address/choose';
import { readLastAddress } from '@roam/server/ops/address/table';
import { readDatabase } from '@roam/server/platform/database/database';
import { MIGRATIONS } from '@roam/server/platform/database/migrations';
import { checkAgents } from './agents.ts';
import { ok, runCheck } from './finding.ts';
import { checkFiles, checkNativeModules } from './installation.ts';
import { checkClock, checkDatabase, checkDisk, checkNode, checkPermissions, checkService } from './machine.ts';
import { checkKeychain, checkProtectedFolders } from './macos.ts';
import { checkPublicUrl } from './public-url.ts';
import { checkGh, checkGit, checkPush } from './tools.ts';

/** Returns undefined if the read fails. Another check reports that failure. */
function tryRead<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

const readStored = (home: Home) =>
  readDatabase(home.database, MIGRATIONS, (database) => ({
    address: readLastAddress(database),
    repos: new Repos(database).all(),
    latest: database.prepare<[], string>('SELECT max(created_at) FROM sessions').pluck().get(),
  }));

/** Runs every check of `roam doctor`. The checks change nothing, and start no server. */
export const doctor: AdminTasks['doctor'] = async (home) => {
  const env = await loginEnvironment();
  const config = tryRead(() => readConfig(home));
  const stored = tryRead(() => readStored(home));
  const { publicUrl } = planAddress({}, { publicUrl: config?.public_url }, stored?.address ?? {});
  const folders = [home.root, ...(stored?.repos ?? []).map(({ path }) => path)];
  const macosFindings = () => [
    runCheck('Keychain', () => checkKeychain(env)),
    runCheck('protected folders', () => checkProtectedFolders(folders, homedir())),
  ];
  return Promise.all([
    runCheck('Node', checkNode),
    runCheck('roam', () => {
      checkFiles();
      return ok(`Version ${VERSION} has all of its files.`);
    }),
    runCheck('native modules', () => {
      checkNativeModules();
      return ok('SQLite and the PTY module load.');
    }),
    runCheck('settings', () => {
      readConfig(home);
      return ok(
        existsSync(home.config) ? `${home.config} is valid.` : `There is no ${home.config}, so the defaults apply.`,
      );
    }),
    runCheck('permissions', () => checkPermissions(home)),
    runCheck('database', () => checkDatabase(home)),
    runCheck('disk', () => checkDisk(home.root)),
    runCheck('clock', () => checkClock(env, stored?.latest)),
    runCheck('service', () => checkService(home)),
    ...(process.platform === 'darwin' ? macosFindings() : []),
    runCheck('public URL', () => checkPublicUrl(publicUrl)),
    ...checkAgents(config ?? {}, env),
    runCheck('git', () => checkGit(env)),
    runCheck('gh', () => checkGh(env)),
    ...(stored?.repos ?? []).map((repo) => runCheck(`repo ${repo.name}`, () => checkPush(repo, env))),
  ]);
};
