import { expect, test } from 'vitest';
import { hasSavedSignIn } from './sign-in.ts';

test.each([
  ['nothing', false, {}, {}],
  ['a key in its own .env', true, {}, { '/home/.gemini/.env': '# Mine\r\nexport GEMINI_API_KEY="a"\r\n' }],
  ['a key in a home that has moved', true, { GEMINI_CLI_HOME: '/other' }, { '/other/.env': 'GEMINI_API_KEY=a' }],
  ['a personal Google account', false, {}, { '/home/.gemini/oauth_creds.json': '{}' }],
  ['an account with a project', true, { GOOGLE_CLOUD_PROJECT: 'p' }, { '/home/.gemini/oauth_creds.json': '{}' }],
])('with %s, Gemini CLI is signed in: %s', (_, expected, env, files) => {
  expect(hasSavedSignIn({ env: { HOME: '/home', ...env }, readFile: (path) => files[path] })).toBe(expected);
});
