// A terminal pastes only text, so an image has to be read from the system's clipboard by one of the system's programs.

import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { errorCode, errorMessage, RoamError } from '@roam/protocol/errors';
import { MAX_UPLOAD_BYTES, MIB } from '@roam/protocol/limits';
import type { LocalFile } from '../../server/upload-files.ts';

/** A program waits for the application that owns the clipboard, which may hang. */
const TIMEOUT_MS = 10_000;

/** The kinds of image that agents read, best first. */
const EXTENSIONS = { 'image/png': 'png', 'image/jpeg': 'jpg', 'image/webp': 'webp', 'image/gif': 'gif' };

/** What osascript, wl-paste and xclip say when the clipboard is empty, or has something else. */
const NO_IMAGE = /\(-1700\)|Nothing is copied|No selection|target \S+ not available/i;

const DROP_INSTEAD = 'Or save the image, and drop the file on this terminal.';

async function run(program: string, args: string[]): Promise<Buffer<ArrayBuffer>> {
  // osascript prints two hex digits for each byte.
  const options = { encoding: 'buffer', timeout: TIMEOUT_MS, maxBuffer: 2 * MAX_UPLOAD_BYTES + 100 } as const;
  return (await promisify(execFile)(program, args, options)).stdout;
}

async function readByType(program: string, listArgs: string[], readArgs: (type: string) => string[]) {
  const offered = `${await run(program, listArgs)}`.split('\n');
  const [type, extension] = Object.entries(EXTENSIONS).find(([candidate]) => offered.includes(candidate)) ?? [];
  return type ? { name: `clipboard.${extension}`, bytes: await run(program, readArgs(type)) } : undefined;
}

const xclipArgs = (type: string) => ['-selection', 'clipboard', '-target', type, '-out'];

/** Each resolves to undefined if the clipboard has no image. */
const READERS: Record<string, () => Promise<LocalFile | undefined>> = {
  async osascript() {
    const [, hex] =
      /data PNGf([0-9A-F]+)/i.exec(`${await run('osascript', ['-e', 'the clipboard as «class PNGf»'])}`) ?? [];
    return hex ? { name: 'clipboard.png', bytes: Buffer.from(hex, 'hex') } : undefined;
  },
  'wl-paste': () => readByType('wl-paste', ['--list-types'], (type) => ['--no-newline', '--type', type]),
  xclip: () => readByType('xclip', xclipArgs('TARGETS'), xclipArgs),
};

const tooLargeError = () =>
  new RoamError(
    'too-large',
    `The clipboard's image is larger than ${MAX_UPLOAD_BYTES / MIB} MiB.`,
    'Copy a smaller one.',
  );

function failureText(error: unknown): string {
  const { stderr = '', killed } = error as { stderr?: Buffer; killed?: boolean };
  return killed ? 'it did not answer' : `${stderr}`.trim().split('\n')[0] || errorMessage(error);
}

/** Asks each program in turn, because a machine may have several of which only one can reach the display. */
export async function readClipboardImage(): Promise<LocalFile> {
  const failures: string[] = [];
  for (const [program, read] of Object.entries(READERS)) {
    let image: LocalFile | undefined;
    try {
      image = await read();
    } catch (error) {
      if (errorCode(error) === 'ENOENT') continue;
      if (errorCode(error) === 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER') throw tooLargeError();
      if (!NO_IMAGE.test(failureText(error))) {
        failures.push(`${program}: ${failureText(error)}`);
        continue;
      }
    }
    if (!image?.bytes.length)
      throw new RoamError(
        'not-found',
        'The clipboard has no image.',
        "Copy one first. To paste text, use your terminal's own paste key.",
      );
    if (image.bytes.length > MAX_UPLOAD_BYTES) throw tooLargeError();
    return image;
  }
  if (failures.length === 0)
    throw new RoamError(
      'not-found',
      'Pasting an image needs wl-paste or xclip, and neither is installed.',
      `Install wl-clipboard for Wayland, or xclip for X11. ${DROP_INSTEAD}`,
    );
  throw new RoamError(
    'refused',
    `The clipboard could not be read (${failures.join('; ')}).`,
    'The dashboard must run on the machine that has the clipboard. Instead of SSH, use `roam login` there.',
  );
}
