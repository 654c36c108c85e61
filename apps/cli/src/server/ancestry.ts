import { SESSION_VARIABLE } from '@roam/home/home';
import { platform } from '@roam/home/platform/current';

let cached: string[] | undefined;

/** Returns the ids of the sessions that this process's ancestors were started in, outermost first. */
export function ancestorSessions(): string[] {
  cached ??= platform.ancestorEnvironments().flatMap((env) => /^\w+/.exec(env[SESSION_VARIABLE] ?? '')?.[0] ?? []);
  return cached;
}
