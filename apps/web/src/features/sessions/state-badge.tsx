import { shownState, stateLabel } from '@roam/dashboard/row-text';
import type { Session } from '@roam/protocol/schemas';
import {
  Archive,
  Circle,
  CircleCheck,
  CircleDot,
  CircleEllipsis,
  CircleStop,
  CircleX,
  Hourglass,
  MessageCircleQuestion,
  Moon,
  Unplug,
} from 'lucide-react';

const STATE_STYLES = {
  running: { Icon: CircleDot, tone: 'busy' },
  working: { Icon: CircleEllipsis, tone: 'busy' },
  'needs-input': { Icon: MessageCircleQuestion, tone: 'caution' },
  waiting: { Icon: Hourglass, tone: '' },
  sleeping: { Icon: Moon, tone: '' },
  idle: { Icon: Circle, tone: '' },
  completed: { Icon: CircleCheck, tone: 'good' },
  stopped: { Icon: CircleStop, tone: '' },
  failed: { Icon: CircleX, tone: 'bad' },
  unreachable: { Icon: Unplug, tone: '' },
  archived: { Icon: Archive, tone: '' },
};

/** Each state has its own icon, so that colour is not the only difference. */
export function StateBadge({ session, iconOnly }: { session: Session; iconOnly?: boolean }) {
  const { Icon, tone } = STATE_STYLES[session.archivedAt ? 'archived' : shownState(session)] ?? STATE_STYLES.running;
  const label = stateLabel(session);
  return (
    <span className={`badge state ${tone}`}>
      <Icon role="img" aria-label={iconOnly ? label : undefined} aria-hidden={!iconOnly} />
      {!iconOnly && <span>{label}</span>}
    </span>
  );
}
