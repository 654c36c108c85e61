// The order of a hub's list is the hub's own, so it can be changed while a machine is away.

import type { Session } from '@roam/protocol/schemas';
import type { SessionRegistry } from '../sessions/session-registry.ts';
import type { UnreadState } from '../view/unread-state.ts';
import type { HubDirectory } from './hub-directory.ts';
import type { HubRequest } from './hub-request.ts';
import type { Locator } from './locator.ts';
import type { Marks } from './marks.ts';

export interface OrderDeps {
  locator: Locator;
  hubDirectory: HubDirectory;
  marks: Marks;
  sessions: SessionRegistry;
  unread: UnreadState;
}

export async function reorder(
  { locator, hubDirectory, marks, sessions, unread }: OrderDeps,
  request: HubRequest,
): Promise<unknown> {
  const ids = new Set<string | undefined>();
  for (const reference of (request.body as { ids: string[] }).ids) ids.add((await locator.locate(reference)).id);
  const views = [...ids].flatMap((id) => locator.viewOf(id ?? '') ?? []);
  const positions = views.map(({ position }) => position).sort((a, b) => a - b);
  const placed = views.map((view, index): Session => ({ ...view, position: positions[index] as number }));

  const elsewhere = placed.filter(({ id }) => !sessions.get(id));
  marks.set(...elsewhere.map(({ id, name, position }) => ({ id, name, position })));
  for (const { id, position } of placed) {
    const session = sessions.get(id);
    if (session) unread.setPosition(session, position);
    else hubDirectory.markChanged(id);
  }
  return placed;
}
