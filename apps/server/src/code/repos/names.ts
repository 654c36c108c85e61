const MAX_LENGTH = 50;

/** Turns any text into one word that is safe as a folder name, as a branch name and in a shell. */
export function slugify(text: string, fallback: string): string {
  const word = text.replace(/[^\p{L}\p{M}\p{N}_.]+|\.(?=\.|lock\b)/gu, '-').replace(/-+/g, '-');
  return (
    [...word.replace(/^[-.\p{M}]+/u, '')]
      .slice(0, MAX_LENGTH)
      .join('')
      .replace(/[-.]+$/, '') || fallback
  );
}

/** Derives a repository's default name from its URL or its folder. */
export function repoNameFrom(source: string): string {
  const last = source
    .replace(/\/*(\.git|\.bare)?\/*$/, '')
    .split(/[/:]/)
    .at(-1);
  return slugify(last ?? '', 'repo');
}
