import type { Server } from '../../server/connect.ts';
import { environmentToSend } from '../../server/environment.ts';

/**
 * Builds a request that runs git or gh with this terminal's environment, and so with its credentials. The request has
 * no timeout.
 */
export function gitRequest<Fields extends object>(server: Server, id: string, fields: Fields) {
  return { params: { id }, body: { ...fields, env: environmentToSend(server) }, mayTakeLong: true };
}
