// Wires together the capabilities that bring people to a session: presence, links, the audit trail and notifications.

import { Presence } from './access/presence.ts';
import { Proposals } from './access/proposals.ts';
import { Shares } from './access/shares.ts';
import { Delivery } from './notifications/delivery.ts';
import { Notifier } from './notifications/notifier.ts';
import { Push } from './notifications/push.ts';
import { webhookOutlets } from './notifications/webhook.ts';
import { Audit } from './sessions/audit.ts';
import type { createWorkforce, WorkforceParts } from './workforce.ts';

export function createCompany(
  { database, sessions, host, log }: WorkforceParts,
  { occupants, attention, settings, inbox }: ReturnType<typeof createWorkforce>,
  baseUrl: () => string,
) {
  const onFault = (err: unknown) => log.error({ err }, 'could not store a change');
  const audit = new Audit(database, sessions, onFault);
  const presence = new Presence(sessions, occupants, audit);
  const shares = new Shares({ database, sessions, occupants, inbox, settings, host, onFault });
  const proposals = new Proposals(database, sessions);

  const push = new Push(database, baseUrl);
  const webhook = webhookOutlets(() => settings.config, baseUrl);
  const delivery = new Delivery(database, () => [...push.outlets(), ...webhook()], log);
  const notifier = new Notifier({ database, sessions, attention, onFault, send: (notice) => delivery.send(notice) });
  return { audit, presence, shares, proposals, push, delivery, notifier };
}
