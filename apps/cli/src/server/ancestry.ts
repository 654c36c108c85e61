import { readFileSync } from 'node:fs';
import { SESSION_VARIABLE } from '@roam/home/home';

const read = (pid: number, file: string) => readFileSync(`/proc/${pid}/${file}`, 'latin1');

let known: string[] | undefined;

/** The sessions that this command's ancestors were started in, the outermost first. Only Linux tells. */
export function ancestorSessions(): string[] {
  if (known) return known;
  known = [];
  try {
    for (let pid = process.ppid; pid > 1; pid = Number(/^PPid:\s*(\d+)/m.exec(read(pid, 'status'))?.[1])) {
      const id = new RegExp(`(?:^|\0)${SESSION_VARIABLE}=(\\w+)`).exec(read(pid, 'environ'))?.[1];
      if (id) known.unshift(id);
    }
  } catch {
    // From here up they are another user's.
  }
  return known;
}
