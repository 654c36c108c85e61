import { setPriority } from 'node:os';
import { PRIVATE_UMASK } from '@roam/home/umask';

/** Drops the umask and the niceness that this process has inherited from the server. */
export function dropInheritedTraits(): void {
  process.umask(PRIVATE_UMASK);
  try {
    setPriority(0);
  } catch {
    // Only a privileged user may lower niceness. For others, a launcher is the way round.
  }
}
