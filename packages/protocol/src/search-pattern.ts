/** Finds the text as it is written, in upper or lower case. The server and the clients that highlight agree on it. */
export function searchPattern(text: string): RegExp {
  return new RegExp(text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'), 'giu');
}
