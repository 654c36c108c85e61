// Finds the files in which agent CLIs save their conversations. The CLIs keep credentials in the same folders, so only
// files and folders that are named after a conversation are ever included.

import { existsSync, lstatSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import {
  type ConversationStore,
  companionFoldersOf,
  type FileStore,
} from '@roam/agents/adapter-api/conversation-store';
import type { Profile } from '@roam/agents/profile/schema';
import { globSync } from 'tinyglobby';
import type { AgentRecord } from '../../platform/database/records/agent.ts';
import { readFirstLine } from './transcript-files.ts';

export interface StoredAgent {
  id: string;
  name: string;
  cwd: string;
  env: Record<string, string>;
  profile: Profile;
  record: AgentRecord;
  /** How the agent's CLI saves conversations. Undefined unless it is a built-in CLI. */
  store?: ConversationStore;
}

/** The current conversation comes first. A rewind can return to any of the others. */
export const conversationIdsOf = ({ record: { conversation, earlierConversations = [] } }: StoredAgent) =>
  [conversation, ...earlierConversations].flatMap(({ id }) => id ?? []);

const isFile = (path: string) => existsSync(path) && lstatSync(path).isFile();

/** Returns '' for a file that cannot be read, so that another conversation's file cannot fail the backup. */
const tryReadingFirstLine = (path: string) => readFirstLine(path).catch(() => '');

/** One CLI's transcripts. */
interface TranscriptIndex {
  /** By as much of the conversation's id as is in their paths. */
  byId: Map<string, string[]>;
  /** Subagents' transcripts, by the id of the conversation that started them. */
  byStarter: Map<string, string[]>;
}

async function buildIndex(store: FileStore, folder: string): Promise<TranscriptIndex> {
  const { pattern, idInPath, fileIdInPath = idInPath, startedBy } = store;
  const index: TranscriptIndex = { byId: new Map(), byStarter: new Map() };
  const add = (map: Map<string, string[]>, id: string, path: string) => map.set(id, [...(map.get(id) ?? []), path]);
  for (const path of globSync(pattern, { cwd: folder, absolute: true }).filter(isFile)) {
    for (const id of new Set([idInPath(path), fileIdInPath(path)])) add(index.byId, id, path);
    const starter = startedBy?.(await tryReadingFirstLine(path));
    if (starter) add(index.byStarter, starter, path);
  }
  return index;
}

/** Finds agents' conversation files. It lists each CLI's folder only once, however many agents use that folder. */
export class ConversationFinder {
  private readonly indexes = new Map<string, TranscriptIndex>();

  /** Returns the transcripts of the agent's conversations and of their subagents, and the files that go with them. */
  async findAllFiles(agent: StoredAgent): Promise<string[]> {
    const files: string[] = [];
    for (const id of conversationIdsOf(agent)) files.push(...(await this.findFiles(agent, id)));
    return [...new Set(files)];
  }

  private async findFiles({ store, env, cwd, record: { transcript } }: StoredAgent, id: string): Promise<string[]> {
    // This path came from the agent's hook and could name any file, so its name is checked.
    const isReported = transcript && basename(transcript).includes(id.slice(0, 8)) && isFile(transcript);
    const reported = isReported ? [transcript] : [];
    if (store?.type !== 'files') return reported;

    const folder = resolve(cwd, store.folder(env));
    const index = this.indexes.get(folder) ?? (await buildIndex(store, folder));
    this.indexes.set(folder, index);
    // A path may have only the start of an id.
    const findById = (wanted: string) =>
      [...wanted].flatMap((_, last) => index.byId.get(wanted.slice(0, last + 1)) ?? []);

    const own = [...reported, ...findById(id)];
    const transcripts = new Set(own);
    // A loop over a Set also visits the entries that it adds, so this follows forks and subagents to any depth.
    for (const path of transcripts) {
      const original = store.forkedFrom?.(await tryReadingFirstLine(path));
      const subagents = index.byStarter.get(store.idInPath(path)) ?? [];
      for (const other of [...findById(original ?? ''), ...subagents]) transcripts.add(other);
    }
    const companions = own
      .flatMap((path) => companionFoldersOf(store, path, id))
      .flatMap((cwd) => globSync('**', { cwd, absolute: true, dot: true, followSymbolicLinks: false }))
      .filter((path) => isFile(path) && !store.lockFiles?.test(basename(path)));
    return [...new Set([...transcripts, ...companions])];
  }
}
