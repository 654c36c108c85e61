import { useStore } from '@nanostores/react';
import { Bell, BellOff, X } from 'lucide-react';
import { Button } from 'react-aria-components';
import { keyFor } from '../../api/client.ts';
import { persistedString } from '../../ui/persisted-state.ts';
import { isPhone } from '../../ui/phone.ts';
import { openPanel } from '../commands/panels.ts';
import { ownChannel, pushObstacle } from './push.ts';

/** What was dismissed: the offer, or a failure by its time. */
const dismissed = persistedString(keyFor('push banner'));

/** Offers push to a phone once, and tells any device when its push has failed. */
export function PushBanner() {
  const channel = useStore(ownChannel);
  const topic = channel?.failure?.time ?? (channel === null && isPhone() ? 'offer' : undefined);
  if (useStore(dismissed) === topic || !topic) return null;
  const [text, action] = channel
    ? ['A notification to this device failed.', 'See why']
    : pushObstacle()
      ? ['Push is off here.', 'See why']
      : ['Get notifications here.', 'Set up'];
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
