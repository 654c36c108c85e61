/** Words that ask for a secret, in English and in the languages that sudo and ssh are most often set to. */
const SECRET =
  /\b(pass(word|phrase|code|wort)|pin|token|secret|mot de passe|contrase.a|senha|wachtwoord|has.o)\b|пароль|密码|密碼|パスワード|암호/i;

/** Whether a row of the screen asks for a password, so that what is typed there must not be kept. */
export const isPasswordPrompt = (row: string) => SECRET.test(row) && /[:：]\s*$/.test(row);
