import { pairedByName, revocationLines } from '@roam/protocol/device-text';
import type { Device, Pairing, RevokedDevice } from '@roam/protocol/schemas';
import { formatAge } from '@roam/protocol/session-text';
import { useQuery } from '@tanstack/react-query';
import { Laptop, Network, Plus, Smartphone } from 'lucide-react';
import { useState } from 'react';
import { Button } from 'react-aria-components';
import { api, apiWithoutRetries } from '../../api/client.ts';
import { ErrorMessage } from '../../ui/error-message.tsx';
import { FormDialog, PanelDialog } from '../../ui/form-dialog.tsx';
import { ListEntry } from '../../ui/list-entry.tsx';
import { useAction } from '../../ui/use-action.ts';
import { LinkCard } from '../sharing/link-card.tsx';

/** While a pairing code is shown, the server is asked this often whether it still works. */
const POLL_MS = 1500;

const iconOf = ({ name, isHub }: Device) => (isHub ? Network : /iPhone|iPad|Android/.test(name) ? Smartphone : Laptop);

export default function DevicesPanel({ onClose }: { onClose(): void }) {
  const [pairing, setPairing] = useState<Pairing>();
  const [revoking, setRevoking] = useState<Device>();
  const [revoked, setRevoked] = useState<RevokedDevice>();
  const checkIn = useQuery({ queryKey: ['own device'], queryFn: () => api('POST /devices/check-in'), gcTime: 0 });
  const {
    data: devices = [],
    error,
    refetch,
    dataUpdatedAt: now,
  } = useQuery({
    queryKey: ['devices'],
    queryFn: () => api('GET /devices'),
    gcTime: 0,
  });
  const pair = useAction(async () => setPairing(await api('POST /pairings')));
  const { data: codeStatus } = useQuery({
    queryKey: ['pairing', pairing?.code],
    async queryFn() {
      const status = await apiWithoutRetries('POST /pairings/check', { body: { code: pairing?.code ?? '' } });
      await refetch();
      return status;
    },
    enabled: pairing !== undefined,
    refetchInterval: ({ state }) => state.data?.valid !== false && POLL_MS,
    gcTime: 0,
  });
  const isCodeSpent = codeStatus?.valid === false;
  const newDevice = devices.find(({ id }) => id === codeStatus?.device?.id);
  const isThisDevice = (device: Device) => device.id === checkIn.data?.device?.id;
  function describe(device: Device): string {
    const pairer = pairedByName(device, devices);
    return `${device.isHub ? 'A hub that lists this server. ' : ''}Paired ${formatAge(device.createdAt, now)}${pairer ? ` by ${pairer}` : ''}, seen ${formatAge(device.lastSeenAt, now)}`;
  }

  if (revoking) {
    return (
      <FormDialog
        title={`Revoke “${revoking.name}”?`}
        submitLabel="Revoke"
        isDestructive
        onSubmit={() =>
          api('DELETE /devices/:id', { params: { id: revoking.id } })
            .then(setRevoked)
            .then(() => refetch())
        }
        onClose={() => setRevoking(undefined)}
      >
        <p className="muted">
          {revoking.isHub && "That is a hub, which can then no longer reach this server's sessions. "}
          {isThisDevice(revoking)
            ? 'That is this device. It is cut off at once, and needs a new code to come back.'
            : 'It is cut off at once, and needs a new code to come back. Its pairing codes, its share links and its queued messages end with it.'}
        </p>
      </FormDialog>
    );
  }
  return (
    <PanelDialog title="Devices" onClose={onClose}>
      {revoked && <RevokedSummary device={revoked} stillPaired={devices} />}
      <ul className="entries" aria-label="Paired devices">
        {devices.map((device) => (
          <ListEntry
            key={device.id}
            Icon={iconOf(device)}
            title={device.name}
            detail={isThisDevice(device) ? 'This device' : describe(device)}
          >
            <Button className="button" aria-label={`Revoke ${device.name}`} onPress={() => setRevoking(device)}>
              Revoke
            </Button>
          </ListEntry>
        ))}
      </ul>
      <ErrorMessage error={pair.error ?? error} />
      {newDevice && <p role="status">“{newDevice.name}” is paired.</p>}
      {isCodeSpent && !newDevice && <p role="status">That pairing code no longer works.</p>}
      {pairing && !isCodeSpent ? (
        <>
          <p className="muted">
            Scan this, or open roam on the other device and type the code. It works once, within ten minutes, and gives
            that device a shell as you.
          </p>
          <output className="pairing-code" aria-label="Pairing code">
            {pairing.code}
          </output>
          <LinkCard link={pairing} path="pair#" />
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

/** Says what ended when a device was revoked, and which of the devices that it paired still have access. */
function RevokedSummary({ device, stillPaired }: { device: RevokedDevice; stillPaired: Device[] }) {
  const left = stillPaired.filter(({ id }) => device.pairedDevices.some((paired) => paired.id === id));
  return (
    <div role="status">
      <p>{[`Revoked “${device.name}”.`, ...revocationLines(device)].join(' ')}</p>
      {left.length > 0 && (
        <p>
          <strong>That device paired {left.map(({ name }) => `“${name}”`).join(', ')}.</strong> Revoke any that are not
          yours.
        </p>
      )}
    </div>
  );
}
