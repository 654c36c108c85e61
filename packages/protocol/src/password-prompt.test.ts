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
  "sam@example.com's password: ",
  '(sam@example.com) Password: ',
  "Enter passphrase for key '/home/sam/.ssh/id_ed25519': ",
  'Enter PEM pass phrase:',
  'Passcode or option (1-3): ',
  "YubiKey for `sam': ",
  '🔐 Password: (press TAB for no echo) ',
  '? Password: [input is hidden] ',
  'Password:🔑',
  'PGPASSWORD: ',
  'Enter your password ',
  'password> ',
  '[sudo] a language that is not listed: ',
  'Mot de passe de sam\u00a0: ',
  'Benutzerpasswort: ',
  'Ange lösenordet: ',
  'sam jelszava: ',
  'sam kullanıcısının parolası: ',
  'Contrasenya: ',
  'Hasło: ',
  'Lozinka: ',
  'Mật khẩu: ',
  'Введите парольную фразу: ',
  'Парола: ',
  'Συνθηματικό: ',
  'סיסמה: ',
  'كلمة السر: ',
  'รหัสผ่าน: ',
  'sam のパスワード:',
])('%j asks for a password', (line) => expect(isPasswordPrompt(line)).toBe(true));

test.for([
  'sam@host:~/secret$',
  'PS C:\\token>',
  'Username:',
  '$ man password',
  'Hash:',
  'Thousand items:',
  'Mapping:',
  'password: changed',
  'Save the password to disk?',
])('%j does not ask for a password', (line) => expect(isPasswordPrompt(line)).toBe(false));

test('a prompt is read across the rows that it wraps onto, and no further', () => {
  const at = (...lines: string[]) => isAtPasswordPrompt({ lines, cols: 10, cursor: { y: lines.length - 1 } });
  expect(at('Enter pass', 'phrase of', 'my key:')).toBe(true);
  expect(at('Password', 'Name:')).toBe(false);
});
