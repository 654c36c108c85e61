const MAX_LENGTH = 50;

/** Any text as one word that suits a folder, a branch and a shell. */
export function slug(text: string, fallback: string): string {
  const word = text.replace(/[^\p{L}\p{M}\p{N}_.]+|\.(?=\.|lock\b)/gu, '-').replace(/-+/g, '-');
  return (
    [...word.replace(/^[-.\p{M}]+/u, '')]
      .slice(0, MAX_LENGTH)
      .join('')
      .replace(/[-.]+$/, '') || fallback
  );
}

/** What a repository goes by, from its URL or its folder. */
export function repoNameFrom(source: string): string {
  const last = source
    .replace(/\/*(\.git|\.bare)?\/*$/, '')
    .split(/[/:]/)
    .at(-1);
  return slug(last ?? '', 'repo');
}
