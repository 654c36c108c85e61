// login.json, which holds the address and the token of the remote server that `roam login` pointed this CLI at.

import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import * as is from '@roam/dashboard/schema';
import { createHome, type Home } from '@roam/home/home';
import { RoamError } from '@roam/protocol/errors';
import { ROLES } from '@roam/protocol/roles';
import type { Guest } from '@roam/protocol/sharing';

export interface Login {
  url: string;
  token: string;
  /** Set if the login came from a pairing link. */
  deviceId?: string;
  /** Set if the login came from a share link. */
  guest?: Guest;
}

// Every command reads this file, so its schema does not use zod, which would slow down the CLI's start.
// `shows` is not checked: 0.1.0 did not store it, and the CLI asks the server for its current value.
const guestSchema = is.object<Guest>({
  id: is.string,
  name: is.string,
  sessionId: is.string,
  role: is.oneOf(ROLES),
  history: is.boolean,
  expiresAt: is.string,
});

const loginSchema = is.object<Login>({
  url: (value): value is string => is.string(value) && URL.canParse(value),
  token: is.string,
  deviceId: is.optional(is.string),
  guest: is.optional(guestSchema),
});

export function readLogin(home: Home): Login | undefined {
  if (!existsSync(home.login)) return undefined;
  try {
    const login: unknown = JSON.parse(readFileSync(home.login, 'utf8'));
    if (loginSchema(login)) return login;
  } catch {
    // A file that cannot be read or parsed gets the same error, below.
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
