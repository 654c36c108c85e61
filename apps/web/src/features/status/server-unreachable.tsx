import { useStore } from '@nanostores/react';
import { connection } from '../../api/live-sessions.ts';
import { Loading } from '../../ui/empty.tsx';
import { CardPage } from './card-page.tsx';

/** Shown in place of a page that cannot load until the server answers. */
export function ServerUnreachable() {
  if (useStore(connection).state === 'connecting') return <Loading what="the page" />;
  return (
    <CardPage title={navigator.onLine ? 'Reconnecting' : 'You are offline'}>
      <p className="muted">The server cannot be reached just now. This page will load as soon as it is back.</p>
    </CardPage>
  );
}
