import { useLocation } from '@tanstack/react-router';
import { JoinCommand } from '../../features/machines/join-command.tsx';
import { CardPage } from '../../features/status/card-page.tsx';
import { appUrl } from '../../ui/address.ts';

/** What a browser shows for a join link, which is meant for `roam join`. It needs no pairing, and does not use the link up. */
export default function JoinPage() {
  const { hash: secret } = useLocation();
  if (!secret)
    return (
      <CardPage title="This join link is incomplete">
        <p className="muted">
          The part after the # is missing. Copy the whole link, or make a new one with <code>roam machine token</code>{' '}
          on the hub.
        </p>
      </CardPage>
    );
  return (
    <CardPage title="Join a machine to this hub">
      <p className="muted">This link is for a terminal. Install roam on the machine that you want to add, and run:</p>
      <JoinCommand link={`${appUrl.href}join#${secret}`} />
      <p className="muted">
        The hub at <b>{appUrl.host}</b> can then do everything on that machine that you can, so join only a hub that is
        yours. <code>roam leave</code> undoes it.
      </p>
    </CardPage>
  );
}
