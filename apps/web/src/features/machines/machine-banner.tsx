import { awaitsMachine } from '@roam/dashboard/availability';
import { cancelMove } from '@roam/dashboard/move-session';
import { useNow } from '@roam/dashboard/use-now';
import { lastSeenText, moveText } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { ArrowRightLeft, Hourglass, ServerOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { Button } from 'react-aria-components';
import { api } from '../../api/client.ts';
import { notices } from '../../ui/toasts.tsx';
import { inWebTerms } from '../../ui/wording.ts';

/** Says that a session's machine is unreachable, that the session waits for a machine, or that it is moving. */
export function MachineBanner({ session }: { session: Session }) {
  const { machine, reachable, move, summary } = session;
  const now = useNow([]);
  const banner = (icon: ReactNode, text: string, button?: ReactNode) => (
    <div className="banner machine-banner" role="status">
      {icon}
      <p>{text}</p>
      {button}
    </div>
  );
  if (awaitsMachine(session)) return banner(<Hourglass />, inWebTerms(summary ?? 'It waits for a machine.'));
  if (!reachable)
    return banner(
      <ServerOff />,
      `“${machine}” is unreachable, ${lastSeenText(session, now)}. Only messages can be sent.`,
    );
  if (!move) return null;
  const cancel = (
    <Button className="button" onPress={() => cancelMove(api, notices, session)} preventFocusOnPress>
      Cancel the move
    </Button>
  );
  return banner(<ArrowRightLeft />, `${moveText(move)}.`, cancel);
}
