import { joinCommand } from '@roam/protocol/machine-text';
import { Check, Copy } from 'lucide-react';
import { useState } from 'react';
import { Button } from 'react-aria-components';
import { copyText } from '../../ui/clipboard.ts';

/** Shows the command that joins a hub with a link, and a button that copies it. */
export function JoinCommand({ link }: { link: string }) {
  const command = joinCommand(link);
  const [isCopied, setCopied] = useState(false);
  return (
    <div className="link-card">
      <output className="lines join-command" aria-label="Command">
        {command}
      </output>
      <Button className="button primary" onPress={() => copyText(command).then(setCopied)}>
        {isCopied ? <Check /> : <Copy />}
        {isCopied ? 'Copied' : 'Copy the command'}
      </Button>
    </div>
  );
}
