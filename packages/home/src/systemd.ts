import { existsSync, readFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';

/** Whether a systemd user manager (`systemd --user`) is running for this user. */
export function hasUserManager({ XDG_RUNTIME_DIR: runtime } = process.env): boolean {
  return process.platform === 'linux' && Boolean(runtime) && existsSync(join(runtime ?? '', 'systemd'));
}

/** Whether lingering is on, which keeps the user manager running after the user's last logout. */
export function isLingering(): boolean {
  return existsSync(join('/var/lib/systemd/linger', userInfo().username));
}

/**
 * Whether detached processes should get their own systemd scopes. A scope ends when the user manager does. So without
 * lingering, a process started from an SSH login is safer without a scope, since most systems let it outlive the login.
 */
export function shouldUseScopes(): boolean {
  try {
    return (
      hasUserManager() && (isLingering() || /\/user@\d+\.service\//.test(readFileSync('/proc/self/cgroup', 'utf8')))
    );
  } catch {
    return false;
  }
}
