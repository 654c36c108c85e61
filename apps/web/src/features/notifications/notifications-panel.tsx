import { useStore } from '@nanostores/react';
import { useQuery } from '@tanstack/react-query';
import { Smartphone, Webhook } from 'lucide-react';
import { Button } from 'react-aria-components';
import { api } from '../../api/client.ts';
import { ErrorMessage } from '../../ui/error-message.tsx';
import { PanelDialog } from '../../ui/form-dialog.tsx';
import { ListEntry } from '../../ui/list-entry.tsx';
import { useAction } from '../../ui/use-action.ts';
import { deviceChannel, pushUnavailableError, renewPush, turnPushOff, turnPushOn } from './push.ts';

export default function NotificationsPanel({ onClose }: { onClose(): void }) {
  const channel = useStore(deviceChannel);
  const channels = useQuery({
    queryKey: ['notifications', channel],
    queryFn: () => api('GET /notifications'),
    gcTime: 0,
  });
  const turnOn = useAction(turnPushOn);
  const turnOff = useAction(turnPushOff);
  const test = useAction(async () => {
    await api('POST /notifications/test');
    await Promise.all([renewPush(), channels.refetch()]);
  });
  const unavailableError = pushUnavailableError();

  return (
    <PanelDialog title="Notifications" onClose={onClose}>
      <p className="muted">
        You get a notification when a session needs input, fails or completes, unless you are looking at it. You can
        mute a session in its menu.
      </p>
      <ErrorMessage error={unavailableError ?? turnOn.error ?? turnOff.error ?? test.error ?? channels.error} />
      {!unavailableError && !channel?.isOn && (
        <Button className="button primary" onPress={() => turnOn.run()} isPending={turnOn.isPending}>
          Turn on for this device
        </Button>
      )}
      {channel && (
        <Button className="button" onPress={() => turnOff.run()} isPending={turnOff.isPending}>
          Turn off for this device
        </Button>
      )}
      {channels.data && channels.data.length > 0 && (
        <>
          <ul className="entries" aria-label="Notification channels">
            {channels.data
              .map((listed) => (listed.device === channel?.device ? channel : listed))
              .map(({ kind, device, name, isOn, failure }) => (
                <ListEntry
                  key={device}
                  Icon={kind === 'push' ? Smartphone : Webhook}
                  title={device === channel?.device ? `${name} (this device)` : name}
                  detail={
                    failure ? `${failure.text}${isOn ? '' : ' Turn notifications on again on that device.'}` : 'On'
                  }
                  isError={failure !== null}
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
