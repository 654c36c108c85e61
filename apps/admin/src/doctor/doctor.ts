import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { allProfiles } from '@roam/agents/profiles';
import { readConfig } from '@roam/home/config';
import type { Home } from '@roam/home/home';
import type { Upkeep } from '@roam/home/upkeep';
import { VERSION } from '@roam/home/version';
import { Repos } from '@roam/server/code/repos/repos';
import { loginEnvironment } from '@roam/server/host/login-shell';
import { planAddress } from '@roam/server/ops/address/choose';
import { recallAddress } from '@roam/server/ops/address/table';
import { readDatabase } from '@roam/server/platform/database/database';
import { MIGRATIONS } from '@roam/server/platform/database/migrations';
import { checkFiles, checkNativeModules } from '../installation.ts';
import { finding, ok } from './finding.ts';
import { checkClock, checkDatabase, checkDisk, checkNode, checkPermissions, checkService } from './machine.ts';
import { checkKeychain, checkProtectedFolders } from './macos.ts';
import { checkPublicUrl } from './public-url.ts';
import { checkAgent, checkGh, checkGit, checkPush } from './tools.ts';

/** What cannot be read is told of by its own check. */
function ifReadable<Result>(read: () => Result): Result | undefined {
  try {
    return read();
  } catch {
    return undefined;
  }
}

const readStored = (home: Home) =>
  readDatabase(home.database, MIGRATIONS, (database) => ({
    address: recallAddress(database),
    repos: new Repos(database).all(),
    latest: database.prepare<[], string>('SELECT max(created_at) FROM sessions').pluck().get(),
  }));

/** It changes nothing, and starts no server. */
export const doctor: Upkeep['doctor'] = async (home) => {
  const env = await loginEnvironment();
  const config = ifReadable(() => readConfig(home));
  const stored = ifReadable(() => readStored(home));
  const { publicUrl } = planAddress({}, { publicUrl: config?.public_url }, stored?.address ?? {});
  const folders = [home.root, ...(stored?.repos ?? []).map(({ path }) => path)];
  const macosFindings = () => [
    finding('Keychain', () => checkKeychain(env)),
    finding('protected folders', () => checkProtectedFolders(folders, homedir())),
  ];
  return Promise.all([
    finding('Node', checkNode),
    finding('roam', () => {
      checkFiles();
      return ok(`Version ${VERSION} is whole.`);
    }),
    finding('native modules', () => {
      checkNativeModules();
      return ok('SQLite and the PTY module load.');
    }),
    finding('settings', () => {
      readConfig(home);
      return ok(
        existsSync(home.config) ? `${home.config} is valid.` : `There is no ${home.config}, so the defaults hold.`,
      );
    }),
    finding('permissions', () => checkPermissions(home)),
    finding('database', () => checkDatabase(home)),
    finding('disk', () => checkDisk(home.root)),
    finding('clock', () => checkClock(env, stored?.latest)),
    finding('service', () => checkService(home)),
    ...(process.platform === 'darwin' ? macosFindings() : []),
    finding('public URL', () => checkPublicUrl(publicUrl)),
    ...allProfiles(config?.agents ?? {}).map((profile) =>
      finding(`agent ${profile.name}`, () => checkAgent(profile, env, profile.name === config?.default_agent)),
    ),
    finding('git', () => checkGit(env)),
    finding('gh', () => checkGh(env)),
    ...(stored?.repos ?? []).map((repo) => finding(`repo ${repo.name}`, () => checkPush(repo, env))),
  ]);
};
