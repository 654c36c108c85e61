/** Words that ask for a secret, in English and in the languages that sudo and ssh are most often set to. */
const SECRET =
  /\b(pass(word|phrase|code|wort)|pin|token|secret|mot de passe|contrase.a|senha|wachtwoord|has.o)\b|пароль|密码|密碼|パスワード|암호/i;

/** Whether a screen row asks for a password. Text that is typed at such a prompt must not be stored. */
export const isPasswordPrompt = (row: string) => SECRET.test(row) && /[:：]\s*$/.test(row);
