import { Box } from 'ink';
import { useState } from 'react';
import type { Key } from './keys.ts';
import { type Line, Lines } from './lines.tsx';

/** Scrolls through lines, of which `height` are in view. */
export function usePager(lines: Line[], height: number) {
  const [wanted, setTop] = useState(0);
  const page = Math.max(height, 1);
  const lastTop = Math.max(lines.length - page, 0);
  const top = Math.min(wanted, lastTop);
  const steps = {
    up: -1,
    k: -1,
    down: 1,
    j: 1,
    pageup: -page,
    b: -page,
    pagedown: page,
    ' ': page,
    home: -top,
    end: lastTop,
  };

  return {
    shown: lines.slice(top, top + page),
    position: lastTop > 0 && `↑↓ ${top + 1}–${top + page} of ${lines.length}`,
    /** Scrolls if this is a scrolling key, and returns whether it was. */
    handle({ name, text }: Key): boolean {
      const step = new Map(Object.entries(steps)).get(name === 'text' ? text : name);
      if (step !== undefined) setTop(Math.max(Math.min(top + step, lastTop), 0));
      return step !== undefined;
    },
  };
}

export function PagerView({ lines }: { lines: Line[] }) {
  return (
    <Box flexDirection="column" flexGrow={1} flexBasis={0} overflowY="hidden" paddingX={1}>
      <Box flexDirection="column" flexShrink={0}>
        <Lines lines={lines} />
      </Box>
    </Box>
  );
}
