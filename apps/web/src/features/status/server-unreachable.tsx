import { useStore } from '@nanostores/react';
import { connection } from '../../api/live-sessions.ts';
import { Loading } from '../../ui/empty.tsx';
import { NoticePage } from './card-page.tsx';

/** Shown in place of a page that cannot load until the server answers. */
export function OutOfReach() {
  if (useStore(connection).state === 'connecting') return <Loading what="the page" />;
  return (
    <NoticePage title={navigator.onLine ? 'Reconnecting' : 'You are offline'}>
      <p className="muted">The server cannot be reached just now. This page goes on by itself when it can.</p>
    </NoticePage>
  );
}
