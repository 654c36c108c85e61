import { useStore } from '@nanostores/react';
import { useQuery } from '@tanstack/react-query';
import { Smartphone, Webhook } from 'lucide-react';
import { Button } from 'react-aria-components';
import { api } from '../../api/client.ts';
import { Problem } from '../../ui/error-message.tsx';
import { PanelDialog } from '../../ui/form-dialog.tsx';
import { ListEntry } from '../../ui/list-entry.tsx';
import { useAction } from '../../ui/use-action.ts';
import { ownChannel, pushObstacle, renewPush, turnPushOff, turnPushOn } from './push.ts';

export default function NotificationsPanel({ onClose }: { onClose(): void }) {
  const own = useStore(ownChannel);
  const channels = useQuery({ queryKey: ['notifications', own], queryFn: () => api('GET /notifications'), gcTime: 0 });
  const toggle = useAction(own?.isOn ? turnPushOff : turnPushOn);
  const test = useAction(async () => {
    await api('POST /notifications/test');
    await Promise.all([renewPush(), channels.refetch()]);
  });
  const obstacle = pushObstacle();

  return (
    <PanelDialog title="Notifications" onClose={onClose}>
      <p className="muted">
        One comes when a session needs input, fails or completes, unless you are looking at it. A session's menu mutes
        it.
      </p>
      <Problem error={obstacle ?? toggle.error ?? test.error ?? channels.error} />
      {!obstacle && (
        <Button
          className={own?.isOn ? 'button' : 'button primary'}
          onPress={() => toggle.run()}
          isPending={toggle.isPending}
        >
          {own?.isOn ? 'Turn off' : 'Turn on'} for this device
        </Button>
      )}
      {channels.data && channels.data.length > 0 && (
        <>
          <ul className="entries" aria-label="Where they go">
            {channels.data.map(({ kind, device, name, isOn, failure }) => (
              <ListEntry
                key={device}
                Icon={kind === 'push' ? Smartphone : Webhook}
                title={device === own?.device ? `${name} (this device)` : name}
                detail={failure ? `${failure.text}${isOn ? '' : ' Turn it on again there.'}` : 'On'}
                isFaulty={failure !== null}
              />
            ))}
          </ul>
          <Button className="button" onPress={() => test.run()} isPending={test.isPending}>
            Send a test
          </Button>
        </>
      )}
      {!channels.data?.some(({ kind }) => kind === 'webhook') && (
        <p className="muted">
          For ntfy or another service, set <code>[webhook]</code> in the server's <code>config.toml</code>.
        </p>
      )}
    </PanelDialog>
  );
}
