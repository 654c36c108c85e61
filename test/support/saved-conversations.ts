// Conversations as Claude Code saves them, for the scripted agent to adopt under that CLI's profile.

import { randomUUID } from 'node:crypto';
import { rmSync, utimesSync } from 'node:fs';

/** Makes the scripted agent stand in for the built-in profile `claude`. `more` are further lines of that profile. */
export function imitateClaude(scripted, more = ''): void {
  scripted.configure('', scripted.profile('claude', `app = "scripted"\n${more}`));
}

/** Returns the conversation's id. */
export function saveConversation(roam, cwd: string, prompt: string, { minutesAgo = 0, folder = '.claude' } = {}) {
  const id = randomUUID();
  const time = new Date(Date.now() - minutesAgo * 60_000);
  const record = { type: 'user', cwd, timestamp: time, message: { content: prompt } };
  utimesSync(roam.write(`${folder}/projects/-a-project/${id}.jsonl`, `${JSON.stringify(record)}\n`), time, time);
  return id;
}

/** Records the test's own process as the Claude Code that has a conversation open. Returns a function that closes it. */
export function keepOpen(roam, sessionId: string) {
  const path = roam.write(`.claude/sessions/${process.pid}.json`, JSON.stringify({ pid: process.pid, sessionId }));
  return () => rmSync(path);
}
