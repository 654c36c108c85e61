// The interface between the CLI and `apps/admin`, which is a separate bundle that the CLI loads on demand. These tasks
// work directly on the home's files, whether or not a server is running.

import type { Readable, Writable } from 'node:stream';
import type { Home } from './home.ts';

/** The result of one check by `roam doctor`. */
export interface Finding {
  check: string;
  status: 'ok' | 'warning' | 'failure';
  text: string;
  remedy: string | null;
}

export interface BackupSummary {
  sessions: number;
  files: number;
  /** When the backup was made. */
  createdAt: string;
  notes: string[];
}

export interface AdminTasks {
  /** Throws unless this installation is complete and could serve this home. */
  checkReady(home: Home): Promise<void>;
  doctor(home: Home): Promise<Finding[]>;
  /**
   * Ends the programs of every session and background process, and returns the pids that survived. Pass `isRecorded` if
   * a server has already recorded the sessions as stopped.
   */
  stopPrograms(home: Home, choices: { isRecorded: boolean }): Promise<{ alive: number[]; notice?: string }>;
  backUp(home: Home, to: Writable, choices: { withWork: boolean }): Promise<BackupSummary>;
  /** In the result, `resumes` says that the agents that were running will start again by themselves. */
  restore(home: Home, from: Readable, choices: { force: boolean }): Promise<BackupSummary & { resumes: boolean }>;
  /** Runs `work`, and then deletes `path`, even if the command fails or is killed. */
  withTemporary<Result>(path: string, work: () => Promise<Result>): Promise<Result>;
}
