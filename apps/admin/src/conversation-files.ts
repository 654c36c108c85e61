// Finds the files in which agents keep their conversations. Sign-ins lie close by, so only files named after a conversation count.

import { createReadStream, existsSync, lstatSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, dirname, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { resolveProfile } from '@roam/agents/profiles';
import type { Database } from '@roam/server/platform/database/database';
import type { AgentRecord } from '@roam/server/platform/database/records/agent';
import { decodeRecord } from '@roam/server/platform/database/records/json-tables';
import { sessionRecord } from '@roam/server/platform/database/records/session';
import { globSync } from 'tinyglobby';

type Variables = Record<string, string>;

/** Where each CLI keeps conversations, and the part of a conversation's id by which it names the file. */
const STORES = {
  claude: {
    folder: (env: Variables, home: string) => join(env.CLAUDE_CONFIG_DIR || join(home, '.claude'), 'projects'),
    pattern: '*/*.jsonl',
    idLength: 36,
  },
  codex: {
    folder: (env: Variables, home: string) => join(env.CODEX_HOME || join(home, '.codex'), 'sessions'),
    pattern: '**/rollout-*.jsonl',
    idLength: 36,
  },
  gemini: {
    folder: (env: Variables, home: string) => join(env.GEMINI_CLI_HOME || home, '.gemini/tmp'),
    pattern: '*/chats/session-*.{json,jsonl}',
    idLength: 8,
  },
};

export interface StoredAgent {
  id: string;
  cwd: string;
  command: string[];
  record: AgentRecord;
  /** Which of the built-in CLIs it is, and where that keeps conversations. */
  store?: { cli: keyof typeof STORES; folder: string };
}

export function storedAgents(database: Database): StoredAgent[] {
  const select = database.prepare<[], Record<'id' | 'cwd' | 'command' | 'env' | 'value', string>>(
    'SELECT id, cwd, command, env, value FROM sessions JOIN agents ON session_id = id',
  );
  return select.all().map(({ id, cwd, command, env: variables, value }) => {
    const record = decodeRecord('agents', value);
    const env = sessionRecord.shape.env.parse(JSON.parse(variables));
    const { hooks: cli } = resolveProfile(record.profile, record.definition);
    const store =
      cli && cli !== 'own' ? { cli, folder: resolve(cwd, STORES[cli].folder(env, env.HOME || homedir())) } : undefined;
    return { id, cwd, command: sessionRecord.shape.command.parse(JSON.parse(command)), record, store };
  });
}

const isFile = (path: string) => existsSync(path) && lstatSync(path).isFile();
const stemOf = (path: string) => basename(path).replace(/\.jsonl?$/, '');

/** A conversation that Codex forked holds only its own turns, and names its parent in its first line. */
async function codexParentOf(path: string): Promise<string | undefined> {
  const input = createReadStream(path);
  try {
    for await (const line of createInterface({ input }))
      return /"history_base":\s*\{[^}]*"thread_id":\s*"([\w-]+)"/.exec(line)?.[1];
    return undefined;
  } finally {
    input.destroy();
  }
}

/** Lists each CLI's folder once, however many agents use it. */
export class ConversationFinder {
  private readonly indexes = new Map<string, Map<string, string[]>>();

  /** The files that are named after the agent's present conversation. */
  transcriptsOf({ store, record: { conversation, transcript } }: StoredAgent): string[] {
    const { id } = conversation;
    if (!id) return [];
    // An agent's hook reports this path, and could name any file.
    const isReported = transcript && basename(transcript).includes(id.slice(0, 8)) && isFile(transcript);
    return [...new Set([...(isReported ? [transcript] : []), ...(store ? this.named(store, id) : [])])];
  }

  /** Those, and whatever else the agent needs to resume. */
  async filesOf(agent: StoredAgent): Promise<string[]> {
    const { store } = agent;
    const files = new Set(this.transcriptsOf(agent));
    if (store?.cli === 'claude') {
      // Large tool results and subagents' conversations are in a folder beside the transcript.
      const within = (path: string) =>
        globSync('**', { cwd: join(dirname(path), stemOf(path)), absolute: true, followSymbolicLinks: false });
      return [...files, ...[...files].flatMap(within).filter(isFile)];
    }
    // The loop also visits the parents that it adds.
    for (const path of store?.cli === 'codex' ? files : []) {
      const parent = await codexParentOf(path);
      for (const other of parent && store ? this.named(store, parent) : []) files.add(other);
    }
    return [...files];
  }

  private named({ cli, folder }: NonNullable<StoredAgent['store']>, id: string): string[] {
    const { pattern, idLength } = STORES[cli];
    let index = this.indexes.get(folder);
    if (!index) {
      index = new Map();
      for (const path of globSync(pattern, { cwd: folder, absolute: true })) {
        const key = stemOf(path).slice(-idLength);
        index.set(key, [...(index.get(key) ?? []), path]);
      }
      this.indexes.set(folder, index);
    }
    return (index.get(id.slice(0, idLength)) ?? []).filter(isFile);
  }
}
