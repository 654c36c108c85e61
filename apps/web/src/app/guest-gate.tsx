import { useStore } from '@nanostores/react';
import { MAX_GUEST_NAME_LENGTH } from '@roam/protocol/limits';
import { Navigate, Outlet, useLocation } from '@tanstack/react-router';
import { useEffect, useState } from 'react';
import { guestIdentity } from '../api/backend.ts';
import { api, token } from '../api/client.ts';
import { refreshGuest } from '../api/refresh-guest.ts';
import { CardPage, FormPage } from '../features/status/card-page.tsx';
import { Field } from '../ui/field.tsx';
import { persistedString } from '../ui/persisted-state.ts';
import { Toasts } from '../ui/toasts.tsx';

const lastGuestName = persistedString('roam.guest name');

async function join(secret: string, name: string): Promise<void> {
  const joined = await api('POST /guests', { body: { secret, name } });
  lastGuestName.set(joined.guest.name);
  guestIdentity.set(joined.guest);
  token.set(joined.token);
}

/** Asks a guest for their name, and from then on shows only the session that the link is for. */
export function GuestGate() {
  const { pathname, hash: secret } = useLocation();
  const guest = useStore(guestIdentity);
  const hasJoined = Boolean(useStore(token) && guest);
  useEffect(() => {
    if (hasJoined) refreshGuest();
  }, [hasJoined]);
  if (!hasJoined || !guest)
    return secret ? <JoinPage secret={secret} /> : <InvalidLinkPage hasEnded={guest !== undefined} />;
  const hasTerminal = guest.shows !== 'conversation';
  const views = hasTerminal ? ['', '/conversation', '/replay'] : ['/conversation'];
  // This redirect also removes the secret from the address bar.
  if (secret || !views.some((view) => pathname === `/s/${guest.sessionId}${view}`))
    return <Navigate to={hasTerminal ? '/s/$id' : '/s/$id/conversation'} params={{ id: guest.sessionId }} replace />;
  return (
    <>
      <Outlet />
      <Toasts />
    </>
  );
}

function JoinPage({ secret }: { secret: string }) {
  const [name, setName] = useState(lastGuestName.get() ?? '');
  return (
    <FormPage title="Join a shared session" submitLabel="Join" onSubmit={() => join(secret, name)}>
      <p className="muted">
        You do not need an account. The session's owner and other guests will see your name and what you do.
      </p>
      <Field label="Your name" value={name} onChange={setName} maxLength={MAX_GUEST_NAME_LENGTH} required autoFocus />
    </FormPage>
  );
}

function InvalidLinkPage({ hasEnded }: { hasEnded: boolean }) {
  return (
    <CardPage title={hasEnded ? 'This link has ended' : 'This link is incomplete'}>
      <p className="muted">
        {hasEnded
          ? "It has expired or was revoked. Ask the session's owner for a new one."
          : 'Open the link as it was sent to you, with the part after the #.'}
      </p>
    </CardPage>
  );
}
