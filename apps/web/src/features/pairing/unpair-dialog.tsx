import { api, token } from '../../api/client.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { unsubscribeFromPush } from '../notifications/push.ts';

async function unpair(): Promise<void> {
  const { device } = await api('POST /devices/check-in');
  if (device) await api('DELETE /devices/:id', { params: { id: device.id } });
  unsubscribeFromPush().catch(() => {});
  token.set(null);
}

export function UnpairDialog({ onClose }: { onClose(): void }) {
  return (
    <FormDialog title="Unpair this browser?" submitLabel="Unpair" isDestructive onSubmit={unpair} onClose={onClose}>
      <p className="muted">
        Sessions keep running. To come back, you will need a new pairing code, from Devices in another browser or from{' '}
        <code>roam pair</code> on the server's machine.
      </p>
    </FormDialog>
  );
}
