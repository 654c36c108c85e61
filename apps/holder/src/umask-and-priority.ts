import { setPriority } from 'node:os';
import { PRIVATE_UMASK } from '@roam/home/umask';

/** Resets the umask and the niceness that this process inherited from the server. */
export function resetUmaskAndPriority(): void {
  process.umask(PRIVATE_UMASK);
  try {
    setPriority(0);
  } catch {
    // Only a privileged user may lower niceness. For other users, launcher.ts avoids inheriting it.
  }
}
