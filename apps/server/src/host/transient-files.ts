import { basename } from 'node:path';

const TRANSIENT_NAME =
  /^(agent\.token|agent-files|search-index|ssh-agent|holder\.log|runner\.log|records\.json(\.new)?|.*\.seg\.tmp|\w+\.partial)$/;

/** The user chooses the name of an uploaded file, so it is kept even if it looks transient. */
const isUploaded = (path: string) => /\/uploads\/(\w+\/)?[^/]+$/.test(path);

/**
 * Whether a path in one of roam's own folders is useful only to a process that is running now, or is made again from what
 * roam has stored. Backups and moves leave those out.
 */
export const isTransient = (path: string, isFile: boolean) =>
  TRANSIENT_NAME.test(basename(path)) && !(isFile && isUploaded(path));
