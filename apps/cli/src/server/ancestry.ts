import { SESSION_VARIABLE } from '@roam/home/home';
import { platform } from '@roam/home/platform/current';

let known: string[] | undefined;

/** The sessions that this command's ancestors were started in, the outermost first. */
export function ancestorSessions(): string[] {
  known ??= platform.ancestorEnvironments().flatMap((env) => /^\w+/.exec(env[SESSION_VARIABLE] ?? '')?.[0] ?? []);
  return known;
}
