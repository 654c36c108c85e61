import type { Server } from '../../server/connect.ts';
import { ownEnvironment } from '../../server/environment.ts';

/** A request that runs git and gh with this terminal's credentials, for as long as they take. */
export function landing<Fields extends object>(server: Server, id: string, fields: Fields) {
  return { params: { id }, body: { ...fields, env: ownEnvironment(server) }, isPatient: true };
}
