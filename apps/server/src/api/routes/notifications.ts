import { RoamError } from '@roam/protocol/errors';
import type { Channel } from '@roam/protocol/notifications';
import type { Principal } from '../../access/principal.ts';
import type { Delivery } from '../../notifications/delivery.ts';
import { testNotice } from '../../notifications/notices.ts';
import type { Push } from '../../notifications/push.ts';
import type { Settings } from '../../platform/settings.ts';
import type { Api } from '../api.ts';

interface NotificationRouteParts {
  push: Push;
  delivery: Delivery;
  settings: Settings;
}

function deviceOf(principal: Principal): string {
  if (principal.kind === 'owner' && principal.device) return principal.device.id;
  throw new RoamError('refused', 'Push goes to paired devices, and this is the owner key.', "Use a device's token.");
}

export function notificationRoutes(api: Api, { push, delivery, settings }: NotificationRouteParts): void {
  api.route('GET /notifications', () => delivery.channels);
  api.route('POST /notifications/test', async () => {
    settings.reload();
    await delivery.send(testNotice());
    return delivery.channels;
  });
  api.route('POST /push/key', () => ({ publicKey: push.keys().publicKey }));
  api.route('PUT /push', ({ body, principal, request }) => {
    const id = deviceOf(principal);
    push.subscribe(id, body, request.headers.origin);
    return delivery.channels.find(({ device }) => device === id) as Channel;
  });
  api.route('DELETE /push', ({ principal }) => {
    push.unsubscribe(deviceOf(principal));
    return {};
  });
}
