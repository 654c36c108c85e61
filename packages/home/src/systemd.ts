import { existsSync, readFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';

/** Whether this user has a systemd of their own running. */
export function hasUserManager({ XDG_RUNTIME_DIR: runtime } = process.env): boolean {
  return process.platform === 'linux' && Boolean(runtime) && existsSync(join(runtime ?? '', 'systemd'));
}

/** Whether that systemd goes on after the last logout. */
export function isLingering(): boolean {
  return existsSync(join('/var/lib/systemd/linger', userInfo().username));
}

/**
 * A scope ends with the user's systemd. Without lingering, a process that an SSH login started is safer where it is,
 * since most systems let that outlive the login.
 */
export function wantsScopes(): boolean {
  try {
    return (
      hasUserManager() && (isLingering() || /\/user@\d+\.service\//.test(readFileSync('/proc/self/cgroup', 'utf8')))
    );
  } catch {
    return false;
  }
}
