// Builds the services with which this server is a hub for other machines, and a machine of other hubs.

import type { RevokeDeviceDeps } from './actions/revoke-device.ts';
import { HubDirectory } from './hub/hub-directory.ts';
import { Locator } from './hub/locator.ts';
import { MachineWatch } from './hub/machine-watch.ts';
import { Marks } from './hub/marks.ts';
import { Outbox } from './hub/outbox/outbox.ts';
import { PendingDispatches } from './hub/placement/pending-dispatches.ts';
import { Placement } from './hub/placement/placement.ts';
import type { RelabelDeps } from './hub/relabel.ts';
import { RemoteShares } from './hub/remote-shares.ts';
import { RemoteSubjects } from './hub/remote-subjects.ts';
import { OutboxTable } from './hub/waiting/outbox-table.ts';
import { PendingTable } from './hub/waiting/pending-table.ts';
import { Whereabouts } from './hub/whereabouts.ts';
import { HubMembership } from './machines/hub-membership.ts';
import { Joins } from './machines/joins.ts';
import { Machines } from './machines/machines.ts';
import { RemoteSessions } from './machines/remote-sessions.ts';
import { readServerId } from './machines/server-id.ts';

export type DepsOf<Service extends new (deps: never) => unknown> = ConstructorParameters<Service>[0];

/** All that these services take from the rest of the server. */
type HubDeps = Omit<
  DepsOf<typeof Machines> &
    DepsOf<typeof RemoteSubjects> &
    DepsOf<typeof Locator> &
    DepsOf<typeof Outbox> &
    DepsOf<typeof PendingDispatches> &
    DepsOf<typeof Placement> &
    DepsOf<typeof RemoteShares> &
    DepsOf<typeof Joins>,
  // biome-ignore format: one list
  | 'machines'
  | 'remoteSessions'
  | 'hubDirectory'
  | 'marks'
  | 'whereabouts'
  | 'present'
  | 'locator'
  | 'outboxTable'
  | 'pendingTable'
  | 'placement'
  | 'serverId'
>;

export function createHub(deps: HubDeps) {
  const { database } = deps;
  const machines = new Machines(deps);
  const remoteSessions = new RemoteSessions({ ...deps, machines });
  const stores = {
    ...{ machines, remoteSessions, serverId: readServerId(database) },
    ...{ marks: new Marks(deps), whereabouts: new Whereabouts() },
    ...{ outboxTable: new OutboxTable(database), pendingTable: new PendingTable(database) },
  };
  const hubDirectory = new HubDirectory({ ...deps, ...stores });
  const present: RelabelDeps['present'] = (machine, view) => hubDirectory.present(machine, view);
  const locator = new Locator({ ...deps, ...stores, hubDirectory });
  const placement = new Placement({ ...deps, machines });
  const parts = { ...stores, hubDirectory, present, locator, placement };

  const all = { ...deps, ...parts };
  const outbox = new Outbox(all);
  const pendingDispatches = new PendingDispatches(all);
  const remoteShares = new RemoteShares(all);
  const joins = new Joins(all);
  const hubMembership = new HubMembership(all);
  new RemoteSubjects(all);

  const asHub: RevokeDeviceDeps['asHub'] = {
    cancelJoinLinks: (id) => joins.cancelMadeBy(id),
    revokeElsewhere(id) {
      machines.revokeDevice(id);
      return { messages: outbox.cancelFrom(id) + pendingDispatches.stopFrom(id), links: remoteShares.revokeMadeBy(id) };
    },
  };

  return {
    ...{ ...parts, outbox, pendingDispatches, remoteShares, joins, hubMembership, asHub },
    machineWatch: new MachineWatch(all),

    /** Whether a message or a dispatch that waits for a machine has this upload. */
    isUploadAwaited(id: string): boolean {
      const queued = stores.outboxTable.all().filter(({ status }) => status === 'queued');
      const lists = [...queued, ...stores.pendingTable.all().map(({ request }) => request)].map(({ files }) => files);
      return lists.flat().includes(id);
    },
    startHub(): void {
      machines.start();
      outbox.start();
      pendingDispatches.start();
    },
    stopHub(): void {
      hubMembership.stop();
      machines.stop();
      remoteSessions.flush();
    },
  };
}
