// A hub notifies for the sessions on its machines, from the views that they report. While it is connected, they do not.

import { clipped } from '@roam/agents/state/summary';
import { qualifiedName } from '@roam/protocol/machine-text';
import type { NotificationMessage } from '@roam/protocol/notifications';
import type { MachineFrame } from '../machines/frame-schemas.ts';
import type { Machines } from '../machines/machines.ts';
import type { RemoteMachine } from '../machines/remote-machine.ts';
import type { RemoteSessions } from '../machines/remote-sessions.ts';
import type { LocalSubjects } from '../notifications/local-subjects.ts';
import type { Notifier, Subject, Subjects } from '../notifications/notifier.ts';
import type { NotificationSender } from '../notifications/sender.ts';
import {
  clearingNotification,
  limitNotification,
  serverClearingNotification,
  serverNotification,
} from '../notifications/texts.ts';
import type { Clock } from '../platform/clock.ts';
import type { SessionRegistry } from '../sessions/session-registry.ts';
import { NOTABLE_STATES } from '../view/unread-state.ts';
import type { HubDirectory } from './hub-directory.ts';
import type { Marks } from './marks.ts';

interface RemoteSubjectsDeps {
  machines: Machines;
  remoteSessions: RemoteSessions;
  hubDirectory: HubDirectory;
  marks: Marks;
  sessions: SessionRegistry;
  localSubjects: LocalSubjects;
  notifier: Notifier;
  sender: NotificationSender;
  clock: Clock;
}

export class RemoteSubjects implements Subjects {
  /** What each machine has said that it notified of by itself, until its list of sessions follows. */
  private readonly sentThere = new WeakMap<RemoteMachine, Record<string, string>>();
  private readonly deps: RemoteSubjectsDeps;

  constructor(deps: RemoteSubjectsDeps) {
    const { machines, hubDirectory, remoteSessions, sessions, localSubjects, marks, notifier } = deps;
    this.deps = deps;
    notifier.addSource(this);
    machines.on('frame', (machine, frame) => this.receive(machine, frame));
    hubDirectory.on('changed', (id, view) => (view ? notifier.consider(id) : this.forget(id)));
    // The notification of a session that has moved away from the hub is neither taken back nor sent a second time.
    sessions.prependListener('unlisted', (session) => {
      const { id, name } = session;
      if (!remoteSessions.isClaimed(id)) return;
      const { handled, isShowing } = localSubjects.handOver(session);
      marks.set({ id, name, handled, isShowing: isShowing || marks.get(id)?.isShowing });
    });
  }

  get(id: string): Subject | undefined {
    const { hubDirectory, remoteSessions, marks } = this.deps;
    const view = remoteSessions.get(id) && hubDirectory.get(id);
    if (!view) return undefined;
    const { changedAt, unseen, muted, present, reachable } = view;
    const name = qualifiedName(view);
    return {
      ...{ ...marks.get(id), id, name, changedAt, unseen, muted },
      state: NOTABLE_STATES.find((state) => state === view.state),
      isOwnerPresent: present.some(({ role }) => role === 'owner'),
      // A machine that is away may be notifying by itself.
      notifier: reachable ? 'here' : 'later',
      view: () => ({ ...view, name }),
      save: (change) => marks.set({ id, name, ...change }),
    };
  }

  notifiedIds(): string[] {
    return this.deps.marks.all().flatMap(({ id, isShowing }) => (isShowing ? id : []));
  }

  private forget(id: string): void {
    const { marks, sender, localSubjects, notifier } = this.deps;
    const mark = marks.get(id);
    marks.delete(id);
    if (!mark?.isShowing) return;
    const movedHere = localSubjects.get(id);
    if (!movedHere) return void sender.send(clearingNotification(mark));
    movedHere.save({ isShowing: true });
    notifier.consider(id);
  }

  private receive(machine: RemoteMachine, frame: MachineFrame): void {
    const { marks, remoteSessions } = this.deps;
    if (frame.type === 'notification') this.passOn(machine, frame.notification);
    if (frame.type === 'notified') this.sentThere.set(machine, frame.changes);
    if (frame.type !== 'sessions') return;
    // What happened before a machine was added is no news.
    const isNew = machine.record.lastSeenAt === undefined;
    const sent = this.sentThere.get(machine) ?? {};
    const handled = remoteSessions
      .onMachine(machine)
      .filter(({ view }) => view.unseen && (isNew || sent[view.id] === view.changedAt));
    marks.set(...handled.map(({ view: { id, name, changedAt } }) => ({ id, name, handled: changedAt })));
    if (isNew) machine.update({ lastSeenAt: this.deps.clock.nowIso() });
  }

  /** The hub writes the title, the tag and the link itself, so that a machine cannot pose as another. */
  private passOn(machine: RemoteMachine, { event, tag, text }: NotificationMessage): void {
    const { sender, remoteSessions } = this.deps;
    const topic = `${machine.name}-${tag.replace(/\W+/g, '-').slice(0, 40)}`;
    const subject = remoteSessions.get(tag)?.machine === machine && this.get(tag);
    const notification =
      (event === 'limit' && subject && limitNotification(subject, clipped(text))) ||
      (event === 'server' && serverNotification(topic, clipped(`${machine.name}: ${text}`))) ||
      (event === 'cleared' && serverClearingNotification(topic));
    if (notification) void sender.send(notification, { isFromMachine: true });
  }
}
