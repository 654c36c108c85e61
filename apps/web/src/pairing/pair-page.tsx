import { useState } from 'react';
import { Button, Form } from 'react-aria-components';
import { Field } from '../ui/field.tsx';
import { NoticePage } from '../ui/notice-page.tsx';
import { Problem } from '../ui/problem.tsx';
import { useAction } from '../ui/use-action.ts';
import { pair } from './pair.ts';

export function PairPage({ linkError }: { linkError?: unknown }) {
  const [code, setCode] = useState('');
  const pairing = useAction(pair);
  return (
    <NoticePage title="Pair this browser">
      <p className="muted">
        Run <code>roam pair</code> on the machine where roam runs. Then open its link, scan its QR code, or type its
        short code here.
      </p>
      <Form
        className="form"
        onSubmit={(event) => {
          event.preventDefault();
          pairing.run(code);
        }}
      >
        <Field
          label="Pairing code"
          placeholder="XXXX-XXXX"
          value={code}
          onChange={setCode}
          isCode
          isRequired
          autoFocus
        />
        <Problem error={pairing.error ?? linkError} />
        <Button className="button primary" type="submit" isPending={pairing.isPending}>
          Pair
        </Button>
      </Form>
    </NoticePage>
  );
}
