import { RoamError } from '@roam/protocol/errors';
import type { Command } from 'commander';
import { readTextArgument } from '../arguments/text.ts';
import { addJsonCommand } from '../output/print.ts';
import { connect } from '../server/connect.ts';
import { agentToken, enclosingSession } from '../server/identity.ts';
import { textForFiles, uploadFiles } from '../server/upload-files.ts';
import { type FileFlag, fileOption, readFileFlag } from './shared/file-flag.ts';
import { addWaitFlags, deadlineFor, type WaitFlags, waitForDelivery, waitForReply } from './shared/follow-message.ts';

interface Flags extends WaitFlags, FileFlag {
  now?: boolean;
  command?: boolean;
}

export function sendCommand(program: Command): void {
  const send = addJsonCommand(program, 'send <id> [text...]', 'queue a message, to be typed when the agent can take it')
    .option('--stdin', 'read the text from standard input')
    .addOption(fileOption());
  addWaitFlags(send)
    .option('--now', 'interrupt the current turn first')
    .option('--command', "the text is one of the agent's own commands, such as /compact")
    .action(async (id: string, words: string[], flags: Flags, command: Command) => {
      const deadline = deadlineFor(flags, command);
      const localFiles = await readFileFlag(flags);
      const text =
        (await readTextArgument(words, command)) ??
        textForFiles(localFiles) ??
        command.error('error: give some text, --stdin or --file');
      const { api, home } = connect();
      const isAgentWaiting = flags.wait && agentToken(home);
      // With files, look the session up first, so that a wrong id does not cost a long upload.
      const target = isAgentWaiting || flags.file ? await api('GET /sessions/:id', { params: { id } }) : undefined;
      if (isAgentWaiting && target?.id === enclosingSession(home)) {
        throw new RoamError('refused', 'An agent cannot wait for its own next turn.', 'Leave out --wait.');
      }
      const body = { text, files: await uploadFiles(api, localFiles), now: flags.now, command: flags.command };
      const sent = await api('POST /sessions/:id/messages', { params: { id: target?.id ?? id }, body });
      await (flags.wait ? waitForReply(sent, flags, deadline) : waitForDelivery(sent, flags));
    });
}
