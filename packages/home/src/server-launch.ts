// How the CLI starts a server, in its own process or in the background.

import { text } from 'node:stream/consumers';
import { codeOf, type ErrorBody, RoamError } from '@roam/protocol/errors';
import type { Pairing } from '@roam/protocol/schemas';
import { accountVariables, startDetached } from './detach.ts';
import { createHome, type Home } from './home.ts';

/** From flags and variables, as they were typed. */
export interface AddressChoice {
  host?: string;
  port?: string;
  publicUrl?: string;
}

/**
 * What the bundle's server entry point exports as `serve`. It resolves once the server listens. A refusal comes as
 * data, since each bundle has an error class of its own.
 */
export type Serve = (
  home: Home,
  choice: AddressChoice,
) => Promise<{ url: string; pair(): Pairing } | { error: ErrorBody }>;

/** What a background server writes to descriptor 3 before closing it. */
export interface StartReport {
  error?: ErrorBody;
}

/** Runs `program serve` in the background, and resolves once it listens. */
export async function launchServer(
  program: string,
  home: Home,
  { host, port, publicUrl }: AddressChoice,
): Promise<void> {
  createHome(home);
  const flags = Object.entries({ host, port, 'public-url': publicUrl }).flatMap(([name, value]) =>
    value === undefined ? [] : [`--${name}=${value}`],
  );
  const env = { ...accountVariables(), PATH: process.env.PATH ?? '/usr/bin:/bin', ROAM_HOME: home.root };
  const said = await text(
    startDetached({ args: [program, 'serve', '--background', ...flags], cwd: home.root, env, log: home.log }),
  );
  if (!said) throw new RoamError('launch-failed', 'The server ended as it started.', `The reason is in ${home.log}.`);
  const { error }: StartReport = JSON.parse(said);
  if (error) throw RoamError.from(error);
}

/** Starts a stopped server's successor. If it cannot listen where it should, it listens where the last one did. */
export async function relaunchServer(
  program: string,
  home: Home,
  choice: AddressChoice,
  before: { host: string; port: number },
): Promise<void> {
  // A command that came in between may have started one.
  const launch = (address: AddressChoice) =>
    launchServer(program, home, address).catch((error) => codeOf(error) === 'already-running' || Promise.reject(error));
  try {
    await launch(choice);
  } catch (error) {
    if (!(error instanceof RoamError)) throw error;
    await launch({}).catch(() => launch({ host: before.host, port: `${before.port}` }));
    throw new RoamError(error.code, `${error.message} The server is back at its old address.`, error.remedy);
  }
}
