import { hostname } from 'node:os';
import { pathToFileURL } from 'node:url';
import { folderReport } from '@roam/terminal/folder';

/** Returns the sequence that tells the user's terminal to open new tabs in this folder of this machine. */
export const localFolderReport = (folder: string) =>
  folderReport(`file://${hostname()}${pathToFileURL(folder).pathname}`);
