import type { Session } from '@roam/protocol/schemas';
import { CircleCheck, CircleDot, CircleStop, CircleX } from 'lucide-react';

const ALIVE = { Icon: CircleDot, tone: 'good' };
const ENDED: Partial<Record<Session['state'], typeof ALIVE>> = {
  completed: { Icon: CircleCheck, tone: '' },
  stopped: { Icon: CircleStop, tone: '' },
  failed: { Icon: CircleX, tone: 'bad' },
};

/** Each state has its own shape as well as its colour. */
export function StateBadge({ session: { state }, iconOnly }: { session: Session; iconOnly?: boolean }) {
  const { Icon, tone } = ENDED[state] ?? ALIVE;
  const label = state.charAt(0).toUpperCase() + state.slice(1).replace('-', ' ');
  return (
    <span className={`badge state ${tone}`}>
      <Icon role="img" aria-label={iconOnly ? label : undefined} aria-hidden={!iconOnly} />
      {!iconOnly && label}
    </span>
  );
}
