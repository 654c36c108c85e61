import { errorCode } from '@roam/protocol/errors';
import type { Machine } from '@roam/protocol/machines';
import { useState } from 'react';
import { api } from '../../api/client.ts';
import { Field } from '../../ui/field.tsx';
import { FormDialog, STAY_OPEN } from '../../ui/form-dialog.tsx';
import { causeOf, remedyOf } from '../../ui/wording.ts';

/** Adds a machine that this server can reach. If the machine has no roam, the dialog then offers to install it. */
export function AddMachineDialog({ onAdded, onClose }: { onAdded(machine: Machine): unknown; onClose(): void }) {
  // The server's question. It is about one address, so changing the address takes it back.
  const [offer, setOffer] = useState<unknown>();
  const [isInstalling, setInstalling] = useState(false);

  async function add({ name = '', address = '' }: Record<string, string>): Promise<unknown> {
    const install = offer !== undefined;
    setInstalling(install);
    try {
      return onAdded(await api('POST /machines', { body: { name, address, install }, mayTakeLong: true }));
    } catch (error) {
      if (install || errorCode(error) !== 'needs-confirmation') throw error;
      setOffer(error);
      return STAY_OPEN;
    } finally {
      setInstalling(false);
    }
  }

  return (
    <FormDialog title="Add a machine" submitLabel={offer ? 'Install and add' : 'Add'} onSubmit={add} onClose={onClose}>
      <Field name="name" label="Name" placeholder="server" required autoFocus />
      <Field
        name="address"
        label="Address"
        placeholder="ssh://server.example.com"
        hint="An ssh:// address, reached with the server's own SSH keys and settings, or a pairing link from that machine."
        onChange={() => setOffer(undefined)}
        isCode
        required
      />
      {offer !== undefined && (
        <p className="banner" role="status">
          {isInstalling
            ? 'Installing roam there. This can take a few minutes.'
            : `${causeOf(offer)} ${remedyOf(offer)}`}
        </p>
      )}
    </FormDialog>
  );
}
