import { Box } from 'ink';
import type { ComponentProps } from 'react';

/** A part of a footer, with a rule above it and a rule below it. */
export function RuledBox(props: ComponentProps<typeof Box>) {
  return (
    <Box
      flexDirection="column"
      flexShrink={0}
      paddingX={1}
      borderStyle="single"
      borderLeft={false}
      borderRight={false}
      {...props}
    />
  );
}
