// The text of each notification.

import { clipped } from '@roam/agents/state/summary';
import type { NotificationMessage } from '@roam/protocol/notifications';
import type { Session } from '@roam/protocol/schemas';
import { describeEnd } from '@roam/protocol/session-text';
import type { NotableState } from '../view/unread-state.ts';

const HEADLINES: Record<NotableState, string> = {
  'needs-input': 'needs input',
  failed: 'failed',
  completed: 'completed',
};

type Named = { id: string; name: string };

/** A notification before it is sent. The sender adds the time, unless the notification is about a past moment. */
export type NewNotification = Omit<NotificationMessage, 'time'> & { time?: string };

export function stateNotification(view: Session, event: NotableState): NewNotification {
  const { id, name, agent, summary, prompt, endedAt, changedAt } = view;
  return {
    event,
    title: `${name} ${HEADLINES[event]}`,
    text: clipped(summary ?? prompt?.text ?? (endedAt ? `It ${describeEnd(view)}.` : '')),
    path: agent ? `/s/${id}/conversation` : `/s/${id}`,
    tag: id,
    time: changedAt,
  };
}

/** Takes back the last notification about a session. */
export function clearingNotification({ id, name }: Named): NewNotification {
  return { event: 'cleared', title: name, text: 'It no longer needs you.', path: `/s/${id}`, tag: id };
}

export function limitNotification({ id, name }: Named, text: string): NewNotification {
  return { event: 'limit', title: `${name} reached a limit`, text, path: `/s/${id}/conversation`, tag: id };
}

export function serverNotification(topic: string, text: string): NewNotification {
  return { event: 'server', title: 'roam needs you', text, path: '/', tag: `server-${topic}` };
}

/** Takes back the notification about a problem of the server. */
export function serverClearingNotification(topic: string): NewNotification {
  return { ...serverNotification(topic, 'The problem is over.'), event: 'cleared', title: 'roam' };
}

export const TEST_NOTIFICATION: NewNotification = {
  event: 'test',
  title: 'roam',
  text: 'Notifications reach you here.',
  path: '/',
  tag: 'test',
};
