import { expect, test } from 'vitest';
import { resetTime } from './reset-time.ts';

const NOW = Date.parse('2030-06-10T12:00:30Z');

test.each([
  ["You've hit your session limit · resets 3pm (Europe/Berlin)", 'UTC', '2030-06-10T13:00:00'],
  ["You've hit your weekly limit · resets Jun 14, 9:30am (Asia/Kolkata)", 'UTC', '2030-06-14T04:00:00'],
  ["You've hit your usage limit. Try again at 7:15 AM.", ':America/New_York', '2030-06-11T11:15:00'],
  ['Usage limit reached. Try again in 2 days 3 hours.', 'UTC', '2030-06-12T15:00:30'],
  ['Usage limit reached · resets 3pm (No/Where)', 'UTC', '2030-06-10T15:00:00'],
  ['Usage limit reached · resets 12pm', 'UTC', '2030-06-10T12:01:30'],
  ['Usage limit reached for model 2.5', 'UTC', '2030-06-10T13:00:30'],
])('finds the reset time in %j', (text, zone, expected) => {
  expect(new Date(resetTime(text, NOW, zone)).toISOString()).toBe(`${expected}.000Z`);
});
