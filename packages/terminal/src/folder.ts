// With OSC 7, a shell reports its folder as a URL, so that the user's terminal can open a new tab there.

import { toBytes, toText } from '@roam/protocol/frames';

const FOLDER_REPORT = /\x1b\]7;[^\x07\x1b]*(?:\x07|\x1b\\)/g;

export const folderReport = (url: string) => `\x1b]7;${url}\x07`;

/** Removes the reports, for those who may not learn the machine's folders: guests, and whoever is given a recording. */
export const withoutFolders = (output: Uint8Array) => toBytes(toText(output).replace(FOLDER_REPORT, ''));
