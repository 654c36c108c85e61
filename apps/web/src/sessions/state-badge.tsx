import type { Session } from '@roam/protocol/schemas';
import {
  Circle,
  CircleCheck,
  CircleDot,
  CircleEllipsis,
  CircleStop,
  CircleX,
  Hourglass,
  MessageCircleQuestion,
} from 'lucide-react';

const LOOKS = {
  running: { Icon: CircleDot, tone: 'good' },
  working: { Icon: CircleEllipsis, tone: 'good' },
  'needs-input': { Icon: MessageCircleQuestion, tone: 'caution' },
  waiting: { Icon: Hourglass, tone: '' },
  idle: { Icon: Circle, tone: '' },
  completed: { Icon: CircleCheck, tone: '' },
  stopped: { Icon: CircleStop, tone: '' },
  failed: { Icon: CircleX, tone: 'bad' },
};

/** Each state has its own shape as well as its colour. */
export function StateBadge({ session: { state }, iconOnly }: { session: Session; iconOnly?: boolean }) {
  const { Icon, tone } = LOOKS[state] ?? LOOKS.running;
  const label = state.charAt(0).toUpperCase() + state.slice(1).replace('-', ' ');
  return (
    <span className={`badge state ${tone}`}>
      <Icon role="img" aria-label={iconOnly ? label : undefined} aria-hidden={!iconOnly} />
      {!iconOnly && label}
    </span>
  );
}
