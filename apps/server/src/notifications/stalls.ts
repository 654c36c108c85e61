import { quoted } from '@roam/agents/message-text';
import { runningTime } from '@roam/protocol/process-view';
import type { Occupant } from '../agents/session-agent.ts';
import { setAlarm } from '../platform/alarm.ts';
import type { Settings } from '../platform/settings.ts';
import { Progress } from '../teams/progress.ts';
import { type NewsParts, yourMember } from './coordinator-news.ts';

const isBusy = ({ session, observer: { view } }: Occupant) =>
  view?.verdict.state === 'working' || view?.verdict.state === 'running' || session.describe().state === 'waiting';

/** Tells a coordinator, once for each stall, of a member that starts, works or waits for a process, and shows nothing new. */
export function tellOfStalls({
  sessions,
  occupants,
  teams,
  inbox,
  settings,
  onFault,
}: Omit<NewsParts, 'tickets'> & { settings: Settings }): void {
  const watched = new Map<string, { progress: Progress; cancel(): void }>();

  function tell(member: Occupant, startedAt: string): void {
    const coordinator = teams.coordinatorOf(member);
    if (!coordinator || !isBusy(member)) return;
    const { summary } = member.session.describe();
    const quiet = runningTime({ startedAt, endedAt: null }, Date.now());
    const news = `${yourMember(member.session)} has shown no progress for ${quiet}. agent_read shows its screen. It was at:`;
    try {
      inbox.tell(coordinator, `${news}\n${quoted(summary ?? '')}`);
    } catch (error) {
      onFault(error);
    }
  }

  function forget(id: string): void {
    watched.get(id)?.cancel();
    watched.delete(id);
  }

  function consider(member: Occupant): void {
    const { session, observer, record } = member;
    if (!observer.view || !teams.coordinatorOf(member) || !isBusy(member)) return void forget(session.id);
    const progress = watched.get(session.id)?.progress ?? new Progress();
    if (!progress.advances(observer.view.screen.lines, observer.reader.activeAt)) return;
    forget(session.id);
    const since = new Date();
    const time = since.getTime() + (record?.stallMs ?? settings.config.teams.stall_after);
    watched.set(session.id, { progress, cancel: setAlarm(time, () => tell(member, since.toISOString())) });
  }

  for (const member of occupants.all()) consider(member);
  occupants.on('seen', consider);
  sessions.on('removed', forget);
}
