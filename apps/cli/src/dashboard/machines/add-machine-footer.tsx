import { useBackend } from '@roam/dashboard/backend';
import type { Notices } from '@roam/dashboard/use-notice';
import { errorCode, errorMessage } from '@roam/protocol/errors';
import { useState } from 'react';
import { FormFooter } from '../ui/form-footer.tsx';
import { ChoiceFooter } from '../ui/prompt-footers.tsx';

/** Adds a machine that the server can reach, and offers to install roam if it has none. A failure keeps the form's text. */
export function AddMachineFooter({ notices: { show }, onClose }: { notices: Notices; onClose(): void }) {
  const { api, env } = useBackend();
  const [name, setName] = useState('');
  const [address, setAddress] = useState('');
  const [offer, setOffer] = useState<string>();
  const [isAdding, setAdding] = useState(false);

  async function add(install: boolean): Promise<void> {
    if (isAdding) return;
    setOffer(undefined);
    setAdding(true);
    show({ text: install ? 'Installing roam there. This can take a few minutes…' : 'Connecting…' });
    try {
      const body = { name: name.trim(), address: address.trim(), install, env };
      show({ text: `Added “${(await api('POST /machines', { body, mayTakeLong: true })).name}”.` });
      onClose();
    } catch (error) {
      const isOffer = !install && errorCode(error) === 'needs-confirmation';
      show(isOffer ? undefined : { error });
      if (isOffer) setOffer(errorMessage(error));
      setAdding(false);
    }
  }

  if (offer)
    return (
      <ChoiceFooter
        question={`${offer} Install this version there, in ~/.local?`}
        choices={{ y: ['installs and adds it', () => add(true)] }}
        onClose={() => setOffer(undefined)}
      />
    );
  return (
    <FormFooter
      title="Add a machine"
      fields={[
        { label: 'Name', placeholder: 'Such as server', value: name, onChange: setName, isRequired: true },
        {
          label: 'Address',
          placeholder: 'ssh://HOST, or a link from `roam pair` on that machine',
          value: address,
          onChange: setAddress,
          isRequired: true,
        },
      ]}
      effect="adds it"
      onSubmit={() => add(false)}
      onClose={onClose}
    />
  );
}
