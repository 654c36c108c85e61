// Where an agent CLI saves its conversations. roam needs to know this to list, adopt, cut, back up and restore them.

import type { Cutting } from './cutting.ts';
import type { Environment } from './user-setup.ts';

export type ConversationStore = FileStore | DatabaseStore;

/** A conversation's id, and the folder that the agent worked in. */
export interface ConversationOrigin {
  id: string;
  cwd: string;
}

/** The CLI saves each conversation in a transcript of its own, as lines of JSON. */
export interface FileStore {
  type: 'files';
  folder(env: Environment): string;
  /** A glob for the transcripts within that folder. */
  pattern: string;
  /** Returns the conversation's id from a transcript's path, or the start of the id if the path has no more. */
  idInPath(transcript: string): string;
  /** Set if a conversation can go on in a further transcript. Returns that transcript's own id, which `forkedFrom` may give. */
  fileIdInPath?(transcript: string): string;
  /** Unset if the adapter lacks `cutting`. */
  cutting?: Cutting;
  /** Returns undefined unless the record says which conversation a transcript holds. A subagent's does not count. */
  readOrigin(record: unknown, transcript: string): ConversationOrigin | undefined;
  /** Returns the folders with the rest of a conversation, such as its subagents and plans. Each is named after `id`. */
  companionFolders?(transcript: string, id: string): string[];
  /** Matches the names of the files in those folders that belong to a running process, and so must not be copied. */
  lockFiles?: RegExp;
  /** Returns the id of the conversation that a transcript continues, if the transcript's first line names one. */
  forkedFrom?(firstLine: string): string | undefined;
  /** Set if subagents' transcripts lie among the others. Returns the id of the conversation that started a subagent. */
  startedBy?(firstLine: string): string | undefined;
  /** Set if the CLI looks for transcripts by project. Returns the folder that it searches for this project. */
  prepareProjectFolder?(storeFolder: string, project: string, env: Environment): string;
  /** Set if the CLI deletes old transcripts, so that roam keeps copies. Returns the folder to put a transcript back in. */
  folderAfterExpiry?(storeFolder: string, project: string): string;
  /** Set if the CLI works in the folder that a transcript's first line names. Returns that line for another folder. */
  withWorkingFolder?(firstLine: string, cwd: string): string;
}

/**
 * The CLI saves all conversations in one SQLite database. That may hold credentials too, so roam never copies it, and
 * reads it only with these queries. Every change is left to the CLI's own commands.
 */
export interface DatabaseStore {
  type: 'database';
  folder(env: Environment): string;
  /** The database's path, which may be relative to that folder. */
  file(env: Environment): string;
  /**
   * Selects the `id`, `cwd`, first `prompt`, `updatedAt` (in milliseconds) and `isInTurn` of the latest `:limit`
   * conversations, or only of the conversation `:id` if that is not null.
   */
  listQuery: string;
  /** Selects `:limit` records of the conversation `:id` from the number `:from` on: `number`, a unique `position`, and `json`. */
  recordsFromQuery: string;
  /** Selects the `id` of the conversation `:id` and of all its subagents, each after the one that started it. */
  familyQuery: string;
  /** Given the profile's command, returns a command that prints a conversation. */
  exportCommand(command: string[], id: string): string[];
  /** Returns a command that adds an exported conversation to the database. */
  importCommand(command: string[], file: string, cwd: string): string[];
  /** Unset if the adapter lacks `cutting`. */
  cutting?: DatabaseCutting;
}

interface DatabaseCutting {
  /**
   * For the conversation `:id`, selects `firstLeftOut`, which is the position of the first prompt or compaction after
   * the time `:until` or else null, and `hasPrompt`, which says whether a prompt comes before that.
   */
  query: string;
  /** Returns a command that copies the records before `firstLeftOut` into a new conversation. */
  command(command: string[], id: string, firstLeftOut: string | null): string[];
  /** Returns the new conversation's id from that command's output. */
  readId(output: string): string | undefined;
  /** Returns a command that deletes such a copy. */
  deleteCommand(command: string[], id: string): string[];
}

/** An id goes in a path, and on the CLI's command line, where it must not be taken for a flag. */
export const isPlainId = (id: string) => /^\w[\w.-]*$/.test(id);

export const companionFoldersOf = (store: FileStore, transcript: string, id: string) =>
  (isPlainId(id) && store.companionFolders?.(transcript, id)) || [];

/** For a CLI whose transcripts' names end in a UUID. */
export const uuidInName = (transcript: string) => transcript.replace(/\.jsonl$/, '').slice(-36);
