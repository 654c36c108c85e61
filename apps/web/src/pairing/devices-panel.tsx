import type { Device, Pairing } from '@roam/protocol/schemas';
import { age } from '@roam/protocol/session-view';
import { useQuery } from '@tanstack/react-query';
import { Laptop, Plus, Smartphone } from 'lucide-react';
import { useState } from 'react';
import { Button } from 'react-aria-components';
import { api } from '../server/api.ts';
import { FormDialog, PanelDialog } from '../ui/form-dialog.tsx';
import { LinkCard } from '../ui/link-card.tsx';
import { ListEntry } from '../ui/list-entry.tsx';
import { Problem } from '../ui/problem.tsx';
import { useAction } from '../ui/use-action.ts';

/** While a code is shown, the list is read this often, to see it used. */
const WATCH_MS = 1500;

export default function DevicesPanel({ onClose }: { onClose(): void }) {
  const [offer, setOffer] = useState<Pairing & { before: Device[] }>();
  const [revoking, setRevoking] = useState<Device>();
  const own = useQuery({ queryKey: ['own device'], queryFn: () => api('POST /devices/check-in'), gcTime: 0 });
  const {
    data: devices = [],
    error,
    refetch,
    dataUpdatedAt: now,
  } = useQuery({
    queryKey: ['devices'],
    queryFn: () => api('GET /devices'),
    refetchInterval: offer && WATCH_MS,
    gcTime: 0,
  });
  const pair = useAction(async () => setOffer({ before: await api('GET /devices'), ...(await api('POST /pairings')) }));
  const newcomer = offer && devices.find(({ id }) => !offer.before.some((known) => known.id === id));
  const isOwn = (device: Device) => device.id === own.data?.device?.id;

  if (revoking) {
    return (
      <FormDialog
        title={`Revoke “${revoking.name}”?`}
        submitLabel="Revoke"
        isDestructive
        onSubmit={() => api('DELETE /devices/:id', { params: { id: revoking.id } }).then(() => refetch())}
        onClose={() => setRevoking(undefined)}
      >
        <p className="muted">
          {isOwn(revoking) ? 'That is this device. It' : 'It'} is cut off at once, and needs a new code to come back.
          Devices that it paired and links that it made stay until you revoke them too.
        </p>
      </FormDialog>
    );
  }
  return (
    <PanelDialog title="Devices" onClose={onClose}>
      <ul className="entries" aria-label="Paired devices">
        {devices.map((device) => (
          <ListEntry
            key={device.id}
            Icon={/iPhone|iPad|Android/.test(device.name) ? Smartphone : Laptop}
            title={device.name}
            detail={
              isOwn(device)
                ? 'This device'
                : `Paired ${age(device.createdAt, now)}, seen ${age(device.lastSeenAt, now)}`
            }
          >
            <Button className="button" aria-label={`Revoke ${device.name}`} onPress={() => setRevoking(device)}>
              Revoke
            </Button>
          </ListEntry>
        ))}
      </ul>
      <Problem error={pair.error ?? error} />
      {newcomer && <p role="status">“{newcomer.name}” is paired.</p>}
      {offer && !newcomer && now < Date.parse(offer.expiresAt) ? (
        <>
          <p className="muted">
            Scan this, or open roam on the other device and type the code. It works once, within ten minutes, and gives
            that device a shell as you.
          </p>
          <output className="pairing-code" aria-label="Pairing code">
            {offer.code}
          </output>
          <LinkCard link={offer} path="pair#" />
        </>
      ) : (
        <Button className="button primary" onPress={() => pair.run()} isPending={pair.isPending}>
          <Plus />
          Pair another device
        </Button>
      )}
    </PanelDialog>
  );
}
