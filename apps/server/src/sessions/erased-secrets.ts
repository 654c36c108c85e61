// An archived session may be kept for years, and goes into every backup, so it keeps no keys or tokens. Unarchiving
// takes them from the environment of whoever asks for it.

import type { Variables } from '../host/git/program.ts';

/** Holds the names of the variables that were erased, and have not been given again. */
const ERASED_VARIABLE = 'ROAM_ERASED_VARIABLES';

const SECRET_NAME =
  /KEY|TOKEN|SECRET|PASSW|PASSPHRASE|CREDENTIAL|COOKIE|HEADERS|(^|_)(AUTH|AUTHORIZATION|PASS|PAT|DSN|JWT|SESSION)(_|$)/i;
/** These name a place, such as `SSH_AUTH_SOCK`. The agent's conversation may be found through one. */
const PLACE_NAME =
  /_(DIR|FILE|PATH|HOME|SOCK)$|^(XDG|DBUS|DESKTOP)_|^GIT_CONFIG_KEY_|^(GOOGLE_APPLICATION_CREDENTIALS|XAUTHORITY)$/;
export const URL_WITH_PASSWORD = /:\/\/[^/\s]*:[^/\s]*@/;
const ADDRESS_NAME = /URL|HOST|ENDPOINT|BASE$/;

const isSecret = (name: string, value: string) =>
  URL_WITH_PASSWORD.test(value) ||
  (SECRET_NAME.test(name) && !PLACE_NAME.test(name) && !/^(\d{0,6}|true|false)$/.test(value));

const erasedNames = (env: Variables) => env[ERASED_VARIABLE]?.split(' ') ?? [];

function withErasedNames({ [ERASED_VARIABLE]: _, ...env }: Variables, names: string[]): Variables {
  return names.length > 0 ? { ...env, [ERASED_VARIABLE]: [...new Set(names)].join(' ') } : env;
}

export function eraseSecrets(env: Variables): Variables {
  const secrets = Object.keys(env).filter((name) => name !== ERASED_VARIABLE && isSecret(name, env[name] ?? ''));
  const kept = Object.entries(env).filter(([name]) => !secrets.includes(name));
  return withErasedNames(Object.fromEntries(kept), [...erasedNames(env), ...secrets]);
}

/**
 * Returns the environment with its secrets from `source`, and the names that are still missing. A key must not go to a
 * server that it was not meant for. So `X_API_KEY` is taken only if both have the same `X_BASE_URL` and the like.
 */
export function refillSecrets(env: Variables, source: Variables): { env: Variables; missing: string[] } {
  const erased = erasedNames(env);
  const addresses = Object.keys({ ...env, ...source }).filter(
    (name) => ADDRESS_NAME.test(name) && !erased.includes(name),
  );
  const isForSameServer = (name: string) =>
    addresses.every((other) => other.split('_')[0] !== name.split('_')[0] || env[other] === source[other]);
  const given = Object.entries(source).filter(([name]) => erased.includes(name) && isForSameServer(name));
  const missing = erased.filter((name) => !given.some(([other]) => other === name));
  return { env: withErasedNames({ ...env, ...Object.fromEntries(given) }, missing), missing };
}
