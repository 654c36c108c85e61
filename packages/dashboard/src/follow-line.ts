// Finds where a line of a file has gone after an edit. Files repeat their lines, so the text alone does not say. The
// lines around it decide, as in patience diff. If they leave a doubt, the line counts as gone.

/** The positions of a text among the lines. */
const positionsOf = (text: string, lines: string[]) => lines.flatMap((line, index) => (line === text ? index : []));

/** The position of each line that occurs only once. */
function uniqueLines(lines: string[]): Map<string, number> {
  const positions = new Map<string, number>();
  for (const [index, line] of lines.entries()) positions.set(line, positions.has(line) ? -1 : index);
  return new Map([...positions].filter(([, index]) => index >= 0));
}

/** The part of `lines` that begins after `start` and ends before the next landmark. */
function sectionAfter(start: number, lines: string[], isLandmark: (line: string) => boolean): string[] {
  const rest = lines.slice(start + 1);
  const end = rest.findIndex(isLandmark);
  return end < 0 ? rest : rest.slice(0, end);
}

/**
 * Returns the index in `after` of the line `before[index]`, or undefined if that line was changed or removed, or cannot
 * be told apart from a line with the same text.
 */
export function followLine(before: string[], index: number, after: string[]): number | undefined {
  const [inBefore, inAfter] = [uniqueLines(before), uniqueLines(after)];
  // A landmark occurs once in each version. The line itself is none, as its text may have gone here and come elsewhere.
  const isLandmark = (line: string) => line !== before[index] && inBefore.has(line) && inAfter.has(line);
  if (!before.some(isLandmark)) return followInSection(before, index, after);

  const oldStart = before.slice(0, index).findLastIndex(isLandmark);
  const newStart = inAfter.get(before[oldStart] as string) ?? -1;
  const found = followLine(
    sectionAfter(oldStart, before, isLandmark),
    index - oldStart - 1,
    sectionAfter(newStart, after, isLandmark),
  );
  return found === undefined ? undefined : newStart + 1 + found;
}

/** Follows a line through a part of the file that has no landmark in it. */
function followInSection(before: string[], index: number, after: string[]): number | undefined {
  const text = before[index] as string;
  const [oldTwins, newTwins] = [positionsOf(text, before), positionsOf(text, after)];
  if (oldTwins.length === newTwins.length) return newTwins[oldTwins.indexOf(index)];

  // A line with this text was added or removed. Count from the end of the section that has stayed the same.
  const sameAtTop = countWhileSame(before, after);
  const sameAtBottom = countWhileSame(before.toReversed(), after.toReversed());
  const below = before.length - 1 - index;
  const fromTop = index < sameAtTop ? index : undefined;
  const fromBottom = below < sameAtBottom ? after.length - 1 - below : undefined;
  // If the two ends disagree, believe the top only if it is nearer: a line belongs to the heading above it.
  const fromNearerBottom = Math.min(before.length, after.length) - 1 - index;
  if (fromTop !== undefined) return fromNearerBottom >= sameAtBottom || index < fromNearerBottom ? fromTop : undefined;
  return fromBottom !== undefined && fromBottom >= sameAtTop ? fromBottom : undefined;
}

function countWhileSame(one: string[], other: string[]): number {
  const different = one.findIndex((line, index) => line !== other[index]);
  return different < 0 ? one.length : different;
}
