// Takes the CLI's terms out of roam's own messages, for a reader who has no CLI at hand.

/** A command that has no counterpart in the web app says where to run it. The owner needs to be told of those. */
const IS_FOR_THE_SERVER = /on the server's machine/i;

/** Another program's command line may have flags, so what is between backticks is checked only for `roam`. */
const namesCli = (text: string) => /`roam\b/.test(text) || /(^|\s)--[a-z]/.test(text.replace(/`[^`]*`/g, ''));

const namesOwnersTools = (text: string) =>
  namesCli(text) || /`|ROAM_HOME|\.toml\b/.test(text) || IS_FOR_THE_SERVER.test(text);

/**
 * Cuts each sentence off before the first clause that names a command or a flag. For a guest, other programs' commands
 * and the server's files go too. Do not use this on the text of a user or an agent.
 */
export function withoutCommands(text: string, reader: 'owner' | 'guest' = 'owner'): string {
  const isUnwanted = reader === 'guest' ? namesOwnersTools : namesCli;
  const sentences = text.replace(/([.?]) /g, '$1\0').split('\0');
  return sentences
    .flatMap((sentence) => {
      if (!isUnwanted(sentence) || (reader === 'owner' && IS_FOR_THE_SERVER.test(sentence))) return sentence;
      const clauses = sentence.split(/(?=; |, or )/);
      const kept = clauses.slice(0, Math.max(clauses.findIndex(isUnwanted), 0));
      return kept.length > 0 ? `${kept.join('')}.` : [];
    })
    .join(' ');
}
