import { Text, type TextProps } from 'ink';
import { wrapText } from '../../terminal/fit-text.ts';

export type Style = Omit<TextProps, 'children'>;

/** One line of the screen, with its style. The text must already be escaped and fit the width. */
export interface Line extends Style {
  text: string;
}

export const toLines = (text: string, width: number, style: Style = {}): Line[] =>
  wrapText(text, width).map((line) => ({ ...style, text: line }));

export function Lines({ lines }: { lines: Line[] }) {
  return lines.map(({ text, ...style }, index) => (
    <Text key={index} wrap="truncate" {...style}>
      {text || ' '}
    </Text>
  ));
}
