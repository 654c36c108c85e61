import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createHome, type Home } from '@roam/home/home';
import { RoamError } from '@roam/protocol/errors';
import type { Guest } from '@roam/protocol/sharing';

/** The remote server that this CLI is pointed at. */
export interface Login {
  url: string;
  token: string;
  /** One of these, by the kind of link. */
  deviceId?: string;
  guest?: Guest;
}

export function readLogin(home: Home): Login | undefined {
  if (!existsSync(home.login)) return undefined;
  try {
    const login = JSON.parse(readFileSync(home.login, 'utf8'));
    if (URL.canParse(login.url) && typeof login.token === 'string') return login;
  } catch {
    // Reported below.
  }
  throw new RoamError(
    'bad-config',
    `${home.login} is damaged.`,
    'Run `roam logout`, and then `roam login` with a new link.',
  );
}

export function saveLogin(home: Home, login: Login): void {
  createHome(home);
  writeFileSync(`${home.login}.new`, JSON.stringify(login), { mode: 0o600 });
  renameSync(`${home.login}.new`, home.login);
}

export function forgetLogin(home: Home): void {
  rmSync(home.login, { force: true });
}
