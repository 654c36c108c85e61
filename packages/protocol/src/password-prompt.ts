// Knows a password prompt by its words. Behind ssh, sudo or a program that reads key by key, nothing else shows one.

// biome-ignore format: a list of words
/** These are short, or begin other words, so they count only as whole words. */
const WORDS = [
  'pass phrase', 'pin', 'token', 'secret', '(api|access|private|encryption|recovery)[ _-]?key', 'yubikey', 't?otp', '2fa', 'mfa',
  '(verification|security|authentication|authenticator|auth|one-time) code',
  'senha', 'has[łl][oa]', 'hesl[oa]', 'gesl[oa]', 'sandi', 'clave', 'parol[aăe]', 'parool',
];

// biome-ignore format: English, and then the languages that sudo and PAM are translated into
/** These count anywhere, because many languages add endings to a word, or join words. */
const STEMS = [
  'pass(word|wd|phrase|code)', '\\[sudo\\b',
  '(pass|kenn)wort', '(mot|phrase) de passe', 'phrase secr.te', 'contrase.y?a', 'contrasinal', 'palavra-passe', 'pasahitz',
  'wachtwoord', 'l.sen(ord|fras)', 'salasana', 'salas.na', 'adgangskode', 'passord', 'lykilor', 'parolas[ıi]', 'şifre',
  'jelsz[óoa]', 'lozink', 'slapta.od', 'pasvort', 'kata laluan', 'mật khẩu', 'парол', 'лозинк', 'κωδικ[όο]', 'συνθηματικ',
  'პაროლ', 'סי?סמ[הת]', 'كلمة (ال)?(مرور|سر)', 'گذرواژه', 'رمز', 'पासवर्ड', 'कूटशब्द', 'รหัสผ่าน',
  '密码', '密碼', '口令', '验证码', '驗證碼', 'パスワード', 'パスフレーズ', '暗証番号', '암호', '비밀번호',
];
const SECRET = `((?<![a-z])(${WORDS.join('|')})(?![a-z])|${STEMS.join('|')})`;

/** What a program may draw after its prompt: a hint that input is hidden, stars, or an empty field. */
const FIELD = '( ?[[(][^\\])]*(hidden|masked|echo)[^\\])]*[\\])])?[\\s*•●∙·_│|🔑]*$';

/** A prompt ends with a colon or the like. Without one, it must be the bare word or an order, as in "Enter password". */
const PROMPT = new RegExp(`${SECRET}(.*[:：›»]| ?\\?)${FIELD}`, 'iu');
const BARE_PROMPT = new RegExp(
  `^\\s*((please |re-?)?(enter|type|confirm) [a-z ]*)?pass ?(word|phrase) ?>?${FIELD}`,
  'iu',
);

/** Only the end of a longer line is read, because the time that matching takes grows with the square of the length. */
const MAX_PROMPT_LENGTH = 1000;

/** Whether a line asks for a password. Text that is typed at such a prompt must not be shown or stored. */
export function isPasswordPrompt(line: string): boolean {
  const end = line.trimEnd().slice(-MAX_PROMPT_LENGTH);
  return PROMPT.test(end) || BARE_PROMPT.test(end);
}

/** Whether the line that the cursor is in asks for a password. A row that is full is taken to wrap onto the next. */
export function isAtPasswordPrompt({ lines, cols, cursor }: { lines: string[]; cols: number; cursor: { y: number } }) {
  // A row has lost its last character if that was a space.
  const isFull = (row = '') => row.length >= cols - 1;
  let line = lines[cursor.y] ?? '';
  for (let y = cursor.y - 1; isFull(lines[y]); y--) line = lines[y]?.padEnd(cols) + line;
  return isPasswordPrompt(line);
}
