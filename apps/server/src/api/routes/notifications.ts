import { RoamError } from '@roam/protocol/errors';
import type { Channel } from '@roam/protocol/notifications';
import type { Principal } from '../../access/principal.ts';
import type { Push } from '../../notifications/push.ts';
import type { NotificationSender } from '../../notifications/sender.ts';
import { TEST_NOTIFICATION } from '../../notifications/texts.ts';
import type { Settings } from '../../platform/settings.ts';
import type { Api } from '../api.ts';

interface NotificationRouteDeps {
  push: Push;
  sender: NotificationSender;
  settings: Settings;
}

function requireDevice(principal: Principal): string {
  if (principal.kind === 'owner' && principal.device) return principal.device.id;
  throw new RoamError(
    'refused',
    'Push notifications go to paired devices, but this request used the owner key.',
    "Use a device's token.",
  );
}

export function notificationRoutes(api: Api, { push, sender, settings }: NotificationRouteDeps): void {
  api.route('GET /notifications', () => sender.channels);
  api.route('POST /notifications/test', async () => {
    settings.reload();
    await sender.send(TEST_NOTIFICATION);
    return sender.channels;
  });
  api.route('POST /push/key', () => ({ publicKey: push.keys().publicKey }));
  api.route('PUT /push', ({ body, principal, request }) => {
    const id = requireDevice(principal);
    push.subscribe(id, body, request.headers.origin);
    return sender.channels.find(({ device }) => device === id) as Channel;
  });
  api.route('DELETE /push', ({ principal }) => {
    push.unsubscribe(requireDevice(principal));
    return {};
  });
}
