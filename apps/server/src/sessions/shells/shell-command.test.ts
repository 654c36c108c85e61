import { expect, test } from 'vitest';
import { isInteractiveShell } from './shell-command.ts';

test.each([
  '/bin/bash -l',
  '-zsh',
  'sh',
  'fish --no-config',
  'bash --norc --noprofile -i',
  'bash --rcfile /tmp/nix-shell/rc',
  'bash -o vi',
  'fish -C start',
  'env -u TMUX PS1=$ bash',
])('`%s` is an interactive shell', (line) => {
  expect(isInteractiveShell(line.split(' '))).toBe(true);
});

test.each([
  'bash build.sh',
  'sh -c make',
  'bash -lc make',
  'bash -eo pipefail x.sh',
  'fish --command=make',
  'ssh',
  'env',
])('`%s` is not an interactive shell', (line) => {
  expect(isInteractiveShell(line.split(' '))).toBe(false);
});
