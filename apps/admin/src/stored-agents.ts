import { findAdapter } from '@roam/agents/adapters/find-adapter';
import { resolveProfile } from '@roam/agents/profiles';
import type { StoredAgent } from '@roam/server/host/conversations/conversation-files';
import type { Database } from '@roam/server/platform/database/database';
import { decodeRecord } from '@roam/server/platform/database/records/json-tables';
import { sessionRecord } from '@roam/server/platform/database/records/session';

export function listStoredAgents(database: Database): StoredAgent[] {
  const select = database.prepare<[], Record<'id' | 'name' | 'cwd' | 'env' | 'value', string>>(
    'SELECT id, name, cwd, env, value FROM sessions JOIN agents ON session_id = id',
  );
  return select.all().map(({ id, name, cwd, env: variables, value }) => {
    const record = decodeRecord('agents', value);
    const env = sessionRecord.shape.env.parse(JSON.parse(variables));
    const profile = resolveProfile(record.profile, record.definition);
    return { id, name, cwd, env, profile, record, store: findAdapter(profile)?.conversations };
  });
}
