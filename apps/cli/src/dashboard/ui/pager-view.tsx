import { Box, type DOMElement } from 'ink';
import type { Ref } from 'react';
import { type Line, Lines } from './lines.tsx';

/** Fills the free rows of the screen with lines. Lines that do not fit are cut off. */
export function PagerView({ lines, box }: { lines: Line[]; box?: Ref<DOMElement> }) {
  return (
    <Box ref={box} flexDirection="column" flexGrow={1} flexBasis={0} overflowY="hidden" paddingX={1}>
      <Box flexDirection="column" flexShrink={0}>
        <Lines lines={lines} />
      </Box>
    </Box>
  );
}

/** Lines that always show, above or below a `PagerView`. */
export function FixedLines({ lines }: { lines: Line[] }) {
  return (
    <Box flexDirection="column" flexShrink={0} paddingX={1}>
      <Lines lines={lines} />
    </Box>
  );
}
