import { expect, test } from 'vitest';
import { readDialog } from './screen.ts';

const REVIEW = [
  '╭──────────────────────────────────╮',
  '│ Review your answers:             │',
  '│                                  │',
  '│ Topping → Ham, Kale              │',
  '│ Fruit → Apple                    │',
  '│                                  │',
  '│ Enter to submit · Esc to cancel  │',
  '╰──────────────────────────────────╯',
];

test("a form's last page is read only once it is fully drawn", () => {
  const earlier = ['╭─────────────╮', '│ ✓  Ask User │', '╰─────────────╯'];
  for (let drawn = 1; drawn < REVIEW.length; drawn++)
    expect(readDialog({ lines: [...earlier, ...REVIEW.slice(0, drawn)] }), `${drawn} rows`).toBeUndefined();
  expect(readDialog({ lines: [...earlier, ...REVIEW] })).toMatchObject({
    subject: 'review',
    text: expect.stringContaining('Fruit → Apple'),
  });
});
