// Says in words what happened to a changed file, besides the changes to its lines.

import { imageTypeOf } from '@roam/protocol/image-types';
import type { ChangedFile, FileKind } from '@roam/protocol/repos';

const KIND_NAMES: Record<FileKind, string> = {
  file: 'a file',
  executable: 'an executable file',
  link: 'a symbolic link',
  submodule: 'a submodule',
};

const isPlain = (kind: FileKind) => kind === 'file' || kind === 'executable';

function describeKindChange(before: FileKind, now: FileKind): string {
  if (isPlain(before) && isPlain(now)) return now === 'executable' ? 'Made executable.' : 'No longer executable.';
  return `Was ${KIND_NAMES[before]}, and is now ${KIND_NAMES[now]}.`;
}

/** Returns sentences such as "Renamed from a.txt. Made executable.", or '' if the file's lines say it all. */
export function describeFile({ path, from, oldKind, kind, binary, insertions, deletions }: ChangedFile): string {
  const hasSameLines = !binary && insertions + deletions === 0;
  const isImage = imageTypeOf(path) !== undefined;
  if (!oldKind || !kind) {
    const only = kind ?? oldKind ?? 'file';
    const verb = kind ? 'Added' : 'Deleted';
    if (hasSameLines && isPlain(only)) return `${verb} an empty ${only === 'file' ? 'file' : 'executable file'}.`;
    if (binary) return `${verb} ${isImage ? 'an image' : 'a binary or very large file'}.`;
    return only === 'file' ? '' : `${verb} ${KIND_NAMES[only]}.`;
  }
  const sentences = [
    from !== null && `Renamed from ${from}.`,
    kind !== oldKind && describeKindChange(oldKind, kind),
    kind === oldKind && kind === 'link' && !hasSameLines && 'This symbolic link has a new target.',
    kind === oldKind && kind === 'submodule' && 'This submodule has another commit, or changes of its own.',
    binary && (isImage ? 'An image.' : 'A binary or very large file.'),
    hasSameLines && kind !== 'submodule' && 'Its content is the same.',
  ];
  return sentences.filter(Boolean).join(' ');
}
