import { awaitsMachine } from '@roam/dashboard/availability';
import type { Shortcuts } from '@roam/home/shortcut';
import { isInTransit, isUnreachable, moveText } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';

/** The notice that stays while a session cannot be reached or is moving. `listed` is undefined if the server itself is away. */
export function whereaboutsNotice(listed: Session | undefined, isReconnecting: boolean, { detach }: Shortcuts): string {
  const way = `${detach.label} detaches`;
  if (listed && awaitsMachine(listed)) return `roam: waiting for a machine with room... ${way}`;
  if (listed && isUnreachable(listed)) return `roam: "${listed.machine}" is unreachable, so keys are not sent · ${way}`;
  if (listed?.move) return `roam: ${moveText(listed.move)}${isInTransit(listed) ? ', so keys are not sent' : ''}`;
  return isReconnecting ? `roam: reconnecting... ${way}` : '';
}
