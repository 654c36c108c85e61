import { RoamError } from '@roam/protocol/errors';
import type { Channel } from '@roam/protocol/notifications';
import type { Command } from 'commander';
import { reportFailedResult } from '../output/failure.ts';
import { addJsonCommand, type JsonFlag, printResult } from '../output/print.ts';
import { printList } from '../output/report-list.ts';
import { connect } from '../server/connect.ts';

const NO_CHANNELS = 'Notifications go nowhere yet. Turn them on in the web app, or set [webhook] in config.toml.';

const printChannels = (flags: JsonFlag, channels: Channel[], successText: string) =>
  printList(
    flags,
    channels,
    {
      KIND: ({ kind }) => kind,
      TO: ({ name }) => name,
      STATE: ({ isOn, failure }) => (failure ? `${isOn ? 'failed' : 'ended'}: ${failure.text}` : successText),
    },
    NO_CHANNELS,
  );

const setMuted = (muted: boolean) => async (id: string, flags: JsonFlag) => {
  const session = await connect().api('PATCH /sessions/:id', { params: { id }, body: { muted } });
  printResult(flags, session, `"${session.name}" is ${muted ? 'muted' : 'not muted'}.`);
};

export function notificationCommands(program: Command): void {
  const notifications = addJsonCommand(program, 'notifications', 'list where notifications go').action(
    async (flags: JsonFlag) => printChannels(flags, await connect().api('GET /notifications'), 'on'),
  );
  addJsonCommand(
    notifications,
    'test',
    'send a test notification to every destination; exits 1 unless all were sent',
  ).action(async (_, command: Command) => {
    const channels = await connect().api('POST /notifications/test');
    await printChannels(command.optsWithGlobals(), channels, 'sent');
    if (channels.length > 0 && !channels.some(({ failure }) => failure)) return;
    const remedy = channels.length > 0 ? "Each destination's `failure` says why." : NO_CHANNELS;
    reportFailedResult(new RoamError('not-ready', 'The test notification was not sent everywhere.', remedy));
  });
  addJsonCommand(program, 'mute <id>', 'turn off notifications for a session').action(setMuted(true));
  addJsonCommand(program, 'unmute <id>', "turn a session's notifications back on").action(setMuted(false));
}
