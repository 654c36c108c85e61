import type { Channel } from '@roam/protocol/notifications';
import type { Command } from 'commander';
import { type JsonFlag, jsonCommand, report } from '../output/print.ts';
import { reportList } from '../output/report-list.ts';
import { connect } from '../server/connect.ts';

const NOWHERE = 'Notifications go nowhere yet. Turn them on in the web app, or set [webhook] in config.toml.';

const show = (flags: JsonFlag, channels: Channel[], well: string) =>
  reportList(
    flags,
    channels,
    {
      KIND: ({ kind }) => kind,
      TO: ({ name }) => name,
      STATE: ({ isOn, failure }) => (failure ? `${isOn ? 'failed' : 'ended'}: ${failure.text}` : well),
    },
    NOWHERE,
  );

const setMuted = (muted: boolean) => async (id: string, flags: JsonFlag) => {
  const session = await connect().api('PATCH /sessions/:id', { params: { id }, body: { muted } });
  report(flags, session, `"${session.name}" is ${muted ? 'muted' : 'not muted'}.`);
};

export function notificationCommands(program: Command): void {
  const notifications = jsonCommand(program, 'notifications', 'list where notifications go').action(
    async (flags: JsonFlag) => show(flags, await connect().api('GET /notifications'), 'on'),
  );
  jsonCommand(notifications, 'test', 'send one to each, and exit 1 unless all went').action(
    async (_, command: Command) => {
      const channels = await connect().api('POST /notifications/test');
      await show(command.optsWithGlobals(), channels, 'sent');
      if (channels.length === 0 || channels.some(({ failure }) => failure)) process.exitCode = 1;
    },
  );
  jsonCommand(program, 'mute <id>', 'raise no notifications for a session').action(setMuted(true));
  jsonCommand(program, 'unmute <id>', 'undo a mute').action(setMuted(false));
}
