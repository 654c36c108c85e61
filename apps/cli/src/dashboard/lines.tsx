import { Text, type TextProps } from 'ink';
import { wrapped } from './fit-text.ts';

/** A line of the screen, safe and no wider than that. */
export interface Line extends Omit<TextProps, 'children'> {
  text: string;
}

export const linesOf = (text: string, width: number, look: Omit<Line, 'text'> = {}): Line[] =>
  wrapped(text, width).map((line) => ({ ...look, text: line }));

export function Lines({ lines }: { lines: Line[] }) {
  return lines.map(({ text, ...look }, index) => (
    <Text key={index} wrap="truncate" {...look}>
      {text || ' '}
    </Text>
  ));
}
