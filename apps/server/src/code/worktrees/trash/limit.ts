import { MIB } from '@roam/protocol/limits';
import type { Settings } from '../../../platform/settings.ts';

/**
 * Returns the trash's size limit. It reloads config.toml first, so that no file is deleted under a limit that the owner
 * has since raised.
 */
export function trashLimitBytes(settings: Settings): number {
  try {
    settings.reload();
  } catch {
    // The last good settings apply. The next dispatch reports that config.toml cannot be read.
  }
  return settings.config.trash.max_size_mb * MIB;
}
