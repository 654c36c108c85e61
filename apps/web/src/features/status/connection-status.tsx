import { useStore } from '@nanostores/react';
import type { Connection } from '@roam/client/live-socket';
import { LoaderCircle, Wifi, WifiOff } from 'lucide-react';
import { alerts } from '../../api/live-sessions.ts';

const CONNECTION_STYLES = {
  connecting: { label: 'Connecting', Icon: LoaderCircle, tone: '' },
  live: { label: 'Connected', Icon: Wifi, tone: '' },
  reconnecting: { label: 'Reconnecting', Icon: WifiOff, tone: 'caution' },
  refused: { label: 'Disconnected', Icon: WifiOff, tone: 'bad' },
};

export function ConnectionBadge({ connection }: { connection: Connection }) {
  const { label, Icon, tone } = CONNECTION_STYLES[connection.state];
  return (
    <span className={`badge connection ${tone}`} role="status" aria-label={label}>
      <Icon />
      <span className="wide-only">{label}</span>
    </span>
  );
}

/** Shows a banner while the server is unreachable. Otherwise shows the server's first alert, if there is one. */
export function ServerBanner({ connection }: { connection: Connection }) {
  const [alert] = useStore(alerts);
  if (connection.state !== 'reconnecting') {
    return alert ? (
      <div className="banner caution" role="alert">
        <p>{alert}</p>
      </div>
    ) : null;
  }
  return (
    <div className="banner caution cut-off" role="alert">
      <WifiOff />
      <p>
        {navigator.onLine ? 'Cut off from the server, and trying again.' : 'You are offline.'} Your sessions keep
        running.
      </p>
    </div>
  );
}
