import { useStore } from '@nanostores/react';
import { Bell, BellOff, X } from 'lucide-react';
import { Button } from 'react-aria-components';
import { storageKey } from '../../api/client.ts';
import { persistedString } from '../../ui/persisted-state.ts';
import { isPhone } from '../../ui/phone.ts';
import { openPanel } from '../commands/panels.ts';
import { deviceChannel, pushUnavailableError } from './push.ts';

/** The banner that the user last dismissed: 'offer', or the time of a failed notification. */
const dismissed = persistedString(storageKey('push banner'));

function bannerTexts(hasFailed: boolean): [text: string, buttonLabel: string] {
  if (hasFailed) return ['A notification to this device failed.', 'See why'];
  if (pushUnavailableError()) return ['Notifications are off on this device.', 'See why'];
  return ['Get notifications on this device.', 'Set up'];
}

/** Offers push notifications once on a phone, and warns on any device when a notification to it has failed. */
export function PushBanner() {
  const channel = useStore(deviceChannel);
  const topic = channel?.failure?.time ?? (channel === null && isPhone() ? 'offer' : undefined);
  if (useStore(dismissed) === topic || !topic) return null;
  const [text, action] = bannerTexts(Boolean(channel));
  return (
    <div className={channel ? 'banner compact caution' : 'banner compact'} role="status">
      {channel ? <BellOff /> : <Bell />}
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
