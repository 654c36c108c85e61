// What each notification says.

import { clipped } from '@roam/agents/summary';
import type { Notice } from '@roam/protocol/notifications';
import type { Session } from '@roam/protocol/schemas';
import { describeEnd } from '@roam/protocol/session-view';
import type { News } from '../view/unread-state.ts';

const HEADLINES: Record<News, string> = { 'needs-input': 'needs input', failed: 'failed', completed: 'completed' };

export function noticeOf(session: Session, event: News): Notice {
  const { id, name, agent, summary, prompt, endedAt, changedAt } = session;
  return {
    event,
    title: `${name} ${HEADLINES[event]}`,
    text: clipped(summary ?? prompt?.text ?? (endedAt ? `It ${describeEnd(session)}.` : '')),
    path: agent ? `/s/${id}/conversation` : `/s/${id}`,
    tag: id,
    time: changedAt,
  };
}

export function clearingOf({ id, name }: { id: string; name: string }): Notice {
  const time = new Date().toISOString();
  return { event: 'cleared', title: name, text: 'It no longer needs you.', path: `/s/${id}`, tag: id, time };
}

export function limitNotice({ id, name }: { id: string; name: string }, text: string): Notice {
  const time = new Date().toISOString();
  return { event: 'limit', title: `${name} reached a limit`, text, path: `/s/${id}/conversation`, tag: id, time };
}

export function serverNotice(topic: string, text: string): Notice {
  return {
    event: 'server',
    title: 'roam needs you',
    text,
    path: '/',
    tag: `server-${topic}`,
    time: new Date().toISOString(),
  };
}

export function testNotice(): Notice {
  const time = new Date().toISOString();
  return { event: 'test', title: 'roam', text: 'Notifications reach you here.', path: '/', tag: 'test', time };
}
