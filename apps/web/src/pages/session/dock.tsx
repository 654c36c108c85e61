import type { Session } from '@roam/protocol/schemas';
import { backend, hasRole } from '../../api/backend.ts';
import { ReplyPanel } from '../../features/reply/reply-panel.tsx';
import type { SessionTerminal } from '../../features/terminal/session-terminal.ts';
import { TouchInput } from '../../features/touch/touch-input.tsx';
import { isPhone } from '../../ui/phone.ts';

interface DockProps {
  session: Session;
  source: SessionTerminal | null;
  isLive: boolean;
}

/**
 * The reply panel under the terminal. It is for users who cannot simply type into the terminal: those on a phone, and
 * guests without the `drive` role. On a desktop it appears only to show the owner a proposal or a go-ahead request.
 */
export function Dock({ session, source, isLive }: DockProps) {
  if (!hasRole('drive')) {
    return (
      hasRole('suggest') && (
        <div className="dock">
          <ReplyPanel session={hasRole('approve') ? session : { ...session, prompt: null }} hidesDeliveredReceipts />
        </div>
      )
    );
  }
  if (isPhone()) {
    return (
      <div className="dock">
        <ReplyPanel
          session={session}
          hidesDeliveredReceipts
          renderFooter={(form) =>
            source && <TouchInput session={session} source={source} isLive={isLive} form={form} />
          }
        />
      </div>
    );
  }
  // Proposals and go-ahead requests are not on the agent's screen. They float, so that the terminal is not resized.
  const needsDecision = (session.proposals > 0 || session.prompt?.ask) && !backend.guest;
  return (
    needsDecision && (
      <div className="dock floating">
        <ReplyPanel
          session={session.prompt?.ask ? session : { ...session, prompt: null }}
          hidesDeliveredReceipts
          renderFooter={() => null}
        />
      </div>
    )
  );
}
