import { unreachableText, useMachines } from '@roam/dashboard/use-machines';
import { ServerOff } from 'lucide-react';

/** Says which machines are unreachable. It is no warning, because a closed laptop is normal. */
export function UnreachableLine({ now }: { now: number }) {
  const text = unreachableText(useMachines(), now);
  if (!text) return null;
  return (
    <p className="unreachable-line muted">
      <ServerOff />
      <span className="truncated">{text}</span>
    </p>
  );
}
