// Files that are dropped on the terminal dashboard, and images that are pasted into it.

import { randomBytes } from 'node:crypto';
import { readFileSync, rmSync, truncateSync } from 'node:fs';
import { basename, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { MAX_UPLOAD_BYTES } from '../../../packages/protocol/src/limits.ts';
import { expect } from '../../support/fixtures.ts';
import { waitFor } from '../../support/roam.ts';
import { test } from '../../support/scripted.ts';
import { alt, ctrl, hides, KEYS, openDashboard, paste, SMALL, selected } from '../../support/terminal-dashboard.ts';

const pathsIn = (prompt: string) => prompt.match(/^\/\S+/gm);

/** An environment in which the dashboard finds only the programs that the test puts in `bin`. */
const ownPrograms = (roam) => ({ PATH: join(roam.folder, 'bin') });

/** Peeks at a new agent. */
async function openReply(scripted, env?) {
  const { roam } = scripted;
  const agent = await scripted.ready({ name: 'work' });
  const terminal = await openDashboard(roam, { ...SMALL, env });
  await selected(terminal, 'work');
  terminal.type(' ');
  await terminal.shows('›  Reply');
  return { agent, terminal };
}

test('files that are dropped on the dashboard reach an agent on another machine', async ({ roam, other, scripted }) => {
  await other.ok(['login', (await roam.api.post('/pairings')).url]);
  const picture = randomBytes(2_000_000);
  const [shot, notes, spare] = [
    other.write('my shot.png', picture),
    other.write("it's.txt", 'Use tabs.'),
    other.write('spare.txt', ''),
  ];
  const terminal = await openDashboard(other, SMALL);
  terminal.type(paste(`${shot.replace(' ', '\\ ')} "${notes}" ${pathToFileURL(spare)} `));
  await terminal.shows("3 attached: my shot.png, it's.txt, spare.txt · Alt+X removes");
  rmSync(shot);
  terminal.type(`${alt('x')}${KEYS.down}${KEYS.down}`);
  await terminal.shows('❯ ~/spare.txt');
  terminal.type('\r Look at these\r');
  await terminal.shows('Dispatched');
  await hides(terminal, 'attached');

  const agent = roam.session((await roam.sessions())[0].id);
  const paths = pathsIn(await scripted.hears(agent, 'Look at these'));
  expect(paths.every((path) => path.startsWith(roam.home))).toBe(true);
  expect(paths.map((path) => readFileSync(path))).toEqual([picture, Buffer.from('Use tabs.')]);

  // Enter does not wait for the upload here, and the reply has no text.
  terminal.type(` ${paste(`'${spare}' `)}\r`);
  expect(pathsIn(await scripted.hears(agent, 'Attached: spare.txt')).map((path) => basename(path))).toEqual([
    'spare.txt',
  ]);
});

test('a path in prose, in a shell line or of another machine stays text', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  const { agent, terminal } = await openReply(scripted);
  const path = roam.write('a.txt', 'inside');
  terminal.type(`${paste(`${path} has a typo`)}\r`);
  expect((await scripted.hears(agent, 'typo')).trim()).toBe(`${path} has a typo`);
  terminal.type(`!cat ${paste(path)}\r`);
  await terminal.shows('inside\n Exit code 0');
  terminal.type(paste('/Users/sam/shot.png'));
  await terminal.shows(/That file is not on this machine[\s\S]*› \/Users\/sam\/shot.png/);
});

test('a drop that the terminal types is attached too, and can be turned into its path', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  const { agent, terminal } = await openReply(scripted);
  const path = roam.write('a.txt', '');
  terminal.type('Edit');
  await terminal.shows('› Edit');
  terminal.type(`'${path}' `);
  await terminal.shows('Attached: a.txt');
  terminal.type(`${alt('x')}t\r`);
  expect((await scripted.hears(agent, 'Edit')).trim()).toBe(`Edit ${path}`);
});

test('nothing is sent without a file that failed to upload', { tag: '@nightly' }, async ({ roam, scripted }) => {
  const { agent, terminal } = await openReply(scripted);
  const path = roam.write('huge.bin', '');
  truncateSync(path, MAX_UPLOAD_BYTES + 1);
  terminal.type(`See this${paste(path)}\r`);
  await terminal.shows(
    /Not sent, because huge.bin[\s\S]*huge.bin \(failed\)[\s\S]*larger than 25 MiB[\s\S]*› See this/,
  );
  expect(await agent.messages()).toEqual([]);
  roam.write('huge.bin', 'smaller');
  terminal.type(`${paste(path)}\r`);
  expect(pathsIn(await scripted.hears(agent, 'See this')).map((sent) => readFileSync(sent, 'utf8'))).toEqual([
    'smaller',
  ]);
});

test('a file stays with its own box, through a refusal and a restart', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  const { agent, terminal } = await openReply(scripted);
  terminal.type(`${KEYS.escape}${paste(roam.write('a.txt', 'kept'))}no\r`);
  await terminal.shows(/too short[\s\S]*Attached: a.txt · [\s\S]*❯ no/);
  terminal.type(`${ctrl('f')}\tJust words\r`);
  expect(await scripted.hears(agent, 'Just words')).toBe('Just words');
  await terminal.hangUp();

  const next = await openDashboard(roam, SMALL);
  await next.shows('Attached: a.txt');
  next.type('w read it\r');
  await next.shows('Dispatched');
  const [path] = pathsIn(await scripted.hears(roam.session((await roam.sessions())[1].id), 'now read it'));
  expect(readFileSync(path, 'utf8')).toBe('kept');
});

/** Stand-ins for the programs that read a clipboard, which has the image "pixels". */
const CLIPBOARDS = {
  'wl-paste': `case "$*" in --list-types) printf 'text/html\\nimage/png\\n';; '--no-newline --type image/png') printf pixels;; *) exit 1;; esac`,
  xclip: `case "$*" in *clipboard*TARGETS*) printf 'TARGETS\\nimage/png\\n';; *clipboard*image/png*) printf pixels;; *) exit 1;; esac`,
  osascript: `case "$2" in *PNGf*) echo '«data PNGf706978656C73»';; *) exit 1;; esac`,
};

for (const [program, script] of Object.entries(CLIPBOARDS)) {
  test(`Ctrl+V attaches the clipboard's image through ${program}`, { tag: '@nightly' }, async ({ roam, scripted }) => {
    const { agent, terminal } = await openReply(scripted, ownPrograms(roam));
    roam.write('bin/wl-paste', '#!/bin/sh\necho Failed to connect to a Wayland server >&2; exit 1', 0o755);
    roam.write(`bin/${program}`, `#!/bin/sh\n${script}`, 0o755);
    terminal.type(ctrl('v'));
    await terminal.shows('Attached: clipboard.png · ');
    terminal.type('What is this?\r');
    const [path] = pathsIn(await scripted.hears(agent, 'What is this?'));
    expect([basename(path), readFileSync(path, 'utf8')]).toEqual(['clipboard.png', 'pixels']);
  });
}

test('Ctrl+V says why it has no image, and then sends nothing', { tag: '@nightly' }, async ({ roam, scripted }) => {
  const { agent, terminal } = await openReply(scripted, ownPrograms(roam));
  terminal.type(`See this${ctrl('v')}\r`);
  await terminal.shows('Pasting an image needs wl-paste or xclip');
  roam.write('bin/xclip', `#!/bin/sh\necho "Error: Can't open display: (null)" >&2; exit 1`, 0o755);
  terminal.type(ctrl('v'));
  await terminal.shows("could not be read (xclip: Error: Can't open display");
  roam.write('bin/xclip', '#!/bin/sh\necho UTF8_STRING', 0o755);
  terminal.type(paste(''));
  await terminal.shows(/The clipboard has no image[\s\S]*› See this/);
  await hides(terminal, 'Attached');
  expect(await agent.messages()).toEqual([]);
});

test('Enter waits for a slow upload, and Esc takes that Enter back', { tag: '@nightly' }, async ({
  roam,
  scripted,
}) => {
  const { agent, terminal } = await openReply(scripted, ownPrograms(roam));
  roam.write('bin/xclip', `#!/bin/sh\nPATH=/usr/bin:/bin\n${waitFor('go')}\n${CLIPBOARDS.xclip}`, 0o755);
  terminal.type(`See this${ctrl('v')}\r`);
  await terminal.shows(/clipboard \(uploading…\)[\s\S]*Sends when the upload ends/);
  terminal.type(`${KEYS.escape} one\r\r`);
  await terminal.shows(/› See this one[\s\S]*Sends when the upload ends/);
  roam.write('go', '');
  expect(pathsIn(await scripted.hears(agent, 'See this one'))).toHaveLength(1);
  expect(await agent.messages()).toHaveLength(1);
});
