import { isReadable, unreadableText } from '@roam/dashboard/availability';
import type { Session } from '@roam/protocol/schemas';
import { Loading } from '../../ui/empty.tsx';

/** Stands in for a part of a session, such as "conversation", that has not loaded or cannot be loaded now. */
export function SessionLoading({ session, part }: { session: Session; part: string }) {
  if (isReadable(session)) return <Loading what={`the ${part}`} />;
  return <p className="muted loading">{unreadableText(session, part)}</p>;
}
