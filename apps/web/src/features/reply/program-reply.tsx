import { toBytes } from '@roam/protocol/frames';
import type { Session } from '@roam/protocol/schemas';
import type { ReactNode } from 'react';
import { api } from '../../api/client.ts';
import { notices } from '../../ui/toasts.tsx';
import { PasswordBox } from './password-box.tsx';
import { usePasswordPrompt } from './use-password-prompt.ts';

const POLL_MS = 1000;

/** Wraps the reply form of a program that is not an agent. A password goes as keys, because a message would be stored. */
export function ProgramReply({ session, children }: { session: Session; children: ReactNode }) {
  const { id, process } = session;
  const { isOpen, recheck } = usePasswordPrompt(session, POLL_MS);
  function send(password: string): void {
    const bytes = btoa(String.fromCharCode(...toBytes(`${password}\r`)));
    notices.attempt(api('POST /sessions/:id/keys', { params: { id }, body: { bytes } })).then(() => recheck());
  }
  return (
    <PasswordBox sessionId={id} isAsked={isOpen} canSend={process === 'alive'} onSend={send}>
      {children}
    </PasswordBox>
  );
}
