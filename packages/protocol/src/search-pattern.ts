/**
 * Returns a case-insensitive pattern for literal text. The server searches with it and clients highlight with it, so
 * both find the same matches.
 */
export function searchPattern(text: string): RegExp {
  return new RegExp(text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'), 'giu');
}
