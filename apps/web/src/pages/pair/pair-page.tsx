import { useState } from 'react';
import { isInstalled, pair } from '../../features/pairing/pair.ts';
import { FormPage } from '../../features/status/card-page.tsx';
import { Field } from '../../ui/field.tsx';

export function PairPage({ linkError }: { linkError?: unknown }) {
  const [code, setCode] = useState('');
  return (
    <FormPage
      title={isInstalled ? 'Pair this app' : 'Pair this browser'}
      submitLabel="Pair"
      earlierError={linkError}
      onSubmit={() => pair(code)}
    >
      <p className="muted">
        Run <code>roam pair</code> on the machine where roam runs, or open Settings and then Devices in a browser that
        is paired.{' '}
        {isInstalled
          ? 'Type the short code here: a link or a QR code may pair the browser, and not this app.'
          : 'Then open the link, scan the QR code, or type the short code here.'}
      </p>
      <Field label="Pairing code" placeholder="XXXX-XXXX" value={code} onChange={setCode} isCode required autoFocus />
    </FormPage>
  );
}
