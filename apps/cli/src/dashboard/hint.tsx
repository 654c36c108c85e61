import { Box, Text } from 'ink';
import { useSize } from './context.ts';
import { clipped } from './fit-text.ts';

/** The last line of the screen. Parts that have no room are left out, from the last but one backwards. */
export function Hint({ parts, isUrgent }: { parts: (string | false | undefined)[]; isUrgent?: boolean }) {
  const width = useSize().cols - 2;
  const kept = parts.filter(Boolean);
  while (kept.length > 2 && kept.join(' · ').length > width) kept.splice(-2, 1);
  return (
    <Box paddingX={1} flexShrink={0} height={1}>
      <Text dimColor={!isUrgent} color={isUrgent ? 'yellow' : undefined}>
        {clipped(kept.join(' · '), width)}
      </Text>
    </Box>
  );
}
