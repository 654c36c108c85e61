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
 * guests without the `drive` role.
 */
export function Dock({ session, source, isLive }: DockProps) {
  if (session.archivedAt) return null;
  if (!hasRole('drive')) {
    return (
      hasRole('suggest') && (
        <div className="dock">
          <ReplyPanel session={hasRole('approve') ? session : { ...session, prompt: null }} hidesDeliveredReceipts />
        </div>
      )
    );
  }
  return (
    isPhone() && (
      <div className="dock">
        <ReplyPanel
          session={session}
          hidesDeliveredReceipts
          renderFooter={(form) =>
            source && <TouchInput session={session} source={source} isLive={isLive} form={form} />
          }
        />
      </div>
    )
  );
}

/** Shows the owner a proposal or a go-ahead request on a desktop, which has no dock. Neither is on the agent's screen. */
export function Decisions({ session }: { session: Session }) {
  if (isPhone() || backend.guest || !(session.proposals > 0 || session.prompt?.ask)) return null;
  return (
    <div className="decisions">
      <ReplyPanel
        session={session.prompt?.ask ? session : { ...session, prompt: null }}
        hidesDeliveredReceipts
        renderFooter={() => null}
      />
    </div>
  );
}
