// biome-ignore format: English, and then the languages that sudo and ssh are most often set to
const SECRET_WORDS = [
  'pass(word|wd|phrase|code)', 'pin', 'token', 'secret', '(api|access|private|encryption|recovery)[ _-]?key',
  '(verification|security|authentication|auth|one-time) code', 't?otp', '2fa', 'mfa',
  '(pass|kenn)wort', 'mot de passe', 'phrase de passe', 'contrase.a', 'senha', 'wachtwoord', 'has.o', 'heslo', 'l.senord',
  'salasana', 'adgangskode', 'passord', 'parola', 'jelsz.', 'пароль', '密码', '密碼', '口令', 'パスワード', 'パスフレーズ',
  '암호', '비밀번호',
];
const SECRET = `(?<![a-z])(${SECRET_WORDS.join('|')})(?![a-z])`;

/** A prompt ends with a colon or the like, and then perhaps with the stars or the empty field that the program draws. */
const PROMPT = new RegExp(`${SECRET}(.*[:：›»]| ?\\?)[\\s*•●_│|]*$`, 'i');

/** Whether a line asks for a password. Text that is typed at such a prompt must not be shown or stored. */
export const isPasswordPrompt = (line: string) => PROMPT.test(line);

/** Whether the line that the cursor is in asks for a password. A row that is full is taken to wrap onto the next. */
export function isAtPasswordPrompt({ lines, cols, cursor }: { lines: string[]; cols: number; cursor: { y: number } }) {
  // A row has lost its last character if that was a space.
  const isFull = (row = '') => row.length >= cols - 1;
  let line = lines[cursor.y] ?? '';
  for (let y = cursor.y - 1; isFull(lines[y]); y--) line = lines[y]?.padEnd(cols) + line;
  return isPasswordPrompt(line);
}
