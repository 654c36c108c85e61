import { expect, test } from 'vitest';
import { didYouMean } from './near-match.ts';

test('a typo gets the closest name', () => {
  expect(didYouMean('max_workign', ['max_sessions', 'max_working'])).toBe('Did you mean "max_working"? ');
});

test('a name in the wrong case gets the name', () => {
  expect(didYouMean('API', ['web', 'api'])).toBe('Did you mean "api"? ');
});

test('text that is like no name gets no suggestion', () => {
  expect(didYouMean('frontend', ['api', 'backup'])).toBe('');
  expect(didYouMean('x', ['y'])).toBe('');
});
