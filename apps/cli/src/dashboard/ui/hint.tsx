import { Box, Text } from 'ink';
import { clip } from '../../terminal/fit-text.ts';
import { useSize } from './context.ts';

export type Hints = (string | false | undefined)[];

/**
 * The key hints on the last line of the screen. If they do not fit, hints are dropped from the right, but the first and
 * the last always stay.
 */
export function Hint({ parts, isUrgent }: { parts: Hints; isUrgent?: boolean }) {
  const width = useSize().cols - 2;
  const kept = parts.filter(Boolean);
  while (kept.length > 2 && kept.join(' · ').length > width) kept.splice(-2, 1);
  return (
    <Box paddingX={1} flexShrink={0} height={1}>
      <Text dimColor={!isUrgent} color={isUrgent ? 'yellow' : undefined}>
        {clip(kept.join(' · '), width)}
      </Text>
    </Box>
  );
}
