import { expect, test } from 'vitest';
import { isAtPasswordPrompt, isPasswordPrompt } from './password-prompt.ts';

test.for([
  'Password:',
  '[sudo] password for sam: ***',
  "Password for 'https://sam@example.com': ",
  'Enter PIN for ECDSA-SK key:',
  'Verification code:',
  'Enter OTP:',
  'Paste your API key:',
  'GITHUB_TOKEN:',
  '? Master password ›',
  'Password?',
  '│ Passphrase: ________ │',
  'Lösenord:',
  '请输入密码：',
])('%j asks for a password', (line) => expect(isPasswordPrompt(line)).toBe(true));

test.for([
  'sam@host:~/secret$',
  'PS C:\\token>',
  'Username:',
  'Mapping:',
  'password: changed',
  'Save the password to disk?',
])('%j does not ask for a password', (line) => expect(isPasswordPrompt(line)).toBe(false));

test('a prompt is read across the rows that it wraps onto, and no further', () => {
  const at = (...lines: string[]) => isAtPasswordPrompt({ lines, cols: 10, cursor: { y: lines.length - 1 } });
  expect(at('Enter pass', 'phrase of', 'my key:')).toBe(true);
  expect(at('Password', 'Name:')).toBe(false);
});
