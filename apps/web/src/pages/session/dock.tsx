import type { Session } from '@roam/protocol/schemas';
import { backend, may } from '../../api/backend.ts';
import { ReplyPanel } from '../../features/reply/reply-panel.tsx';
import type { SessionTerminal } from '../../features/terminal/session-terminal.ts';
import { TouchInput } from '../../features/touch/touch-input.tsx';
import { isPhone } from '../../ui/phone.ts';

interface DockProps {
  session: Session;
  source: SessionTerminal | null;
  isLive: boolean;
}

/** What goes under the terminal for whoever cannot simply type into it: a phone, or a guest who does not drive. */
export function Dock({ session, source, isLive }: DockProps) {
  if (!may('drive')) {
    return (
      may('suggest') && (
        <div className="dock">
          <ReplyPanel session={may('approve') ? session : { ...session, prompt: null }} hidesDone />
        </div>
      )
    );
  }
  if (isPhone()) {
    return (
      <div className="dock">
        <ReplyPanel
          session={session}
          hidesDone
          foot={(form) => source && <TouchInput {...{ session, source, isLive, form }} />}
        />
      </div>
    );
  }
  // Neither is on the agent's screen. They lie over the terminal, which would otherwise be resized.
  const isAwaited = (session.proposals > 0 || session.prompt?.ask) && !backend.guest;
  return (
    isAwaited && (
      <div className="dock floating">
        <ReplyPanel
          session={session.prompt?.ask ? session : { ...session, prompt: null }}
          hidesDone
          foot={() => null}
        />
      </div>
    )
  );
}
