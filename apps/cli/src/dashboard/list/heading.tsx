import type { Connection } from '@roam/client/live-socket';
import { countInSection, type Grouping } from '@roam/dashboard/layout';
import { stateCountsText } from '@roam/dashboard/row-text';
import { unreachableText, useMachines } from '@roam/dashboard/use-machines';
import type { Session } from '@roam/protocol/schemas';
import { Box, Text } from 'ink';
import { useEffect } from 'react';
import { escapeControls } from '../../output/print.ts';
import { useTty } from '../ui/context.ts';

const RECONNECTING_TEXT = 'Disconnected, and trying again. Sessions keep running; `roam up` starts a stopped server.';

interface HeadingProps {
  sessions: Session[];
  /** What the next dispatch runs. */
  agent: string | undefined;
  model: string | null | undefined;
  grouping: Grouping;
  connection: Connection;
  alert: string | undefined;
  now: number;
}

export function Heading({ sessions, agent, model, grouping, connection, alert, now }: HeadingProps) {
  const { screen } = useTty();
  const waiting = countInSection('Needs input', sessions);
  useEffect(() => screen.setTitle(waiting > 0 ? `(${waiting}) roam` : 'roam'), [screen, waiting]);
  const settings = [agent, agent && (model ?? 'default model'), `by ${grouping}`];
  const warning = connection.state === 'reconnecting' ? RECONNECTING_TEXT : alert;
  const away = unreachableText(useMachines(), now);
  return (
    <Box flexDirection="column" flexShrink={0} height={2} paddingX={1}>
      <Box justifyContent="space-between" gap={2}>
        <Text wrap="truncate">
          <Text bold color="magenta">
            {'roam  '}
          </Text>
          <Text color={waiting > 0 ? 'yellow' : undefined}>{stateCountsText(sessions)}</Text>
        </Text>
        <Text dimColor wrap="truncate">
          {escapeControls(settings.filter(Boolean).join(' · '))}
        </Text>
      </Box>
      {warning && (
        <Text color="yellow" wrap="truncate">
          {escapeControls(warning)}
        </Text>
      )}
      {away && !warning && (
        <Text dimColor wrap="truncate">
          {away}
        </Text>
      )}
    </Box>
  );
}
