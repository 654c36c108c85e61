// login.json, which holds the address and the token of the remote server that `roam login` pointed this CLI at.

import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { createHome, type Home } from '@roam/home/home';
import { RoamError } from '@roam/protocol/errors';
import { ROLES } from '@roam/protocol/roles';
import type { Guest } from '@roam/protocol/sharing';
// Every command loads this file, and zod/mini loads much faster than zod and the protocol's schemas.
import * as z from 'zod/mini';

const guestSchema: z.ZodMiniType<Guest> = z.object({
  id: z.string(),
  name: z.string(),
  sessionId: z.string(),
  role: z.enum(ROLES),
  history: z.boolean(),
  shows: z.enum(['history', 'terminal', 'conversation']),
  expiresAt: z.string(),
});

const loginSchema = z.object({
  url: z.string().check(z.refine((url) => URL.canParse(url))),
  token: z.string(),
  /** Set if the login came from a pairing link. */
  deviceId: z.optional(z.string()),
  /** Set if the login came from a share link. */
  guest: z.optional(guestSchema),
});

export type Login = z.infer<typeof loginSchema>;

export function readLogin(home: Home): Login | undefined {
  if (!existsSync(home.login)) return undefined;
  try {
    return loginSchema.parse(JSON.parse(readFileSync(home.login, 'utf8')));
  } catch {
    throw new RoamError(
      'bad-config',
      `${home.login} is damaged.`,
      'Run `roam logout`, and then `roam login` with a new link.',
    );
  }
}

export function saveLogin(home: Home, login: Login): void {
  createHome(home);
  writeFileSync(`${home.login}.new`, JSON.stringify(login), { mode: 0o600 });
  renameSync(`${home.login}.new`, home.login);
}

export function forgetLogin(home: Home): void {
  rmSync(home.login, { force: true });
}
