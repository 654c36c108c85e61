import { useStore } from '@nanostores/react';
import type { Channel } from '@roam/protocol/notifications';
import { Bell, BellOff, X } from 'lucide-react';
import { Button } from 'react-aria-components';
import { storageKey } from '../../api/client.ts';
import { persistedString } from '../../ui/persisted-state.ts';
import { isPhone } from '../../ui/phone.ts';
import { openPanel } from '../commands/panels.ts';
import { deviceChannel, pushUnavailableError, stoppedChannel } from './push.ts';

/** The topic of the banner that the user last dismissed. */
const dismissed = persistedString(storageKey('push banner'));

interface Banner {
  /** Tells one cause from the next, so that a dismissed banner returns for a new cause. */
  topic: string;
  text: string;
  action: string;
  isWarning?: boolean;
}

function chooseBanner(own: Channel | null | undefined, stopped: Channel | undefined): Banner | undefined {
  const warning = ({ failure }: Channel, text: string) => ({
    topic: `${failure?.time}`,
    text,
    action: 'See why',
    isWarning: true,
  });
  if (own?.isOn === false) return warning(own, 'Notifications to this device have stopped.');
  if (own?.failure) return warning(own, 'A notification to this device failed.');
  if (stopped) return warning(stopped, `Notifications to ${stopped.name} have stopped.`);
  if (own !== null || !isPhone()) return undefined;
  return pushUnavailableError()
    ? { topic: 'offer', text: 'Notifications are off on this device.', action: 'See why' }
    : { topic: 'offer', text: 'Get notifications on this device.', action: 'Set up' };
}

/** Offers push notifications once on a phone, and warns on any device when notifications fail or have stopped. */
export function PushBanner() {
  const banner = chooseBanner(useStore(deviceChannel), useStore(stoppedChannel));
  const dismissedTopic = useStore(dismissed);
  if (!banner || banner.topic === dismissedTopic) return null;
  const { topic, text, action, isWarning } = banner;
  return (
    <div className={isWarning ? 'banner compact caution' : 'banner compact'} role="status">
      {isWarning ? <BellOff /> : <Bell />}
      <p>{text}</p>
      <Button className="button" onPress={() => openPanel.set({ name: 'notifications' })}>
        {action}
      </Button>
      <Button className="button quiet" aria-label="Dismiss" onPress={() => dismissed.set(topic)}>
        <X />
      </Button>
    </div>
  );
}
