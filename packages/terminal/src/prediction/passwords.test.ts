// The ways in which a password could be predicted. In these tests only passwords have capital letters.

import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { client, EDITOR, echo } from '../../../../test/support/predicting-client.ts';

beforeEach(() => vi.useFakeTimers());
afterEach(() => vi.useRealTimers());

const CLICK = '\x1b[<0;5;2M';

/** A program that prints these answers to its first keys, and nothing after that. */
const answers =
  (...outputs: string[]) =>
  () =>
    outputs.shift() ?? '';

test.each([
  ['prints nothing', () => ''],
  ['prints stars', () => '*'],
  ['prints an x', () => 'x'],
])('a password prompt that %s never shows the password, even if it is typed ahead', async (_, mask) => {
  let isSecret = false;
  const { type, drawn } = client(`${EDITOR}$ `, (key) => {
    if (isSecret) return mask();
    isSecret = key === '\r';
    return isSecret ? '\r\nWho? ' : key;
  });
  await type('sudo ls\r*x*xSECRET');
  expect(drawn()).toContain('ls');
  expect(drawn()).not.toMatch(/[A-Z]/);
});

test('a prompt that appears by itself ends the predictions', async () => {
  let respond = echo;
  const { type, print, rest, drawn } = client(`${EDITOR}$ `, (key) => respond(key));
  await type('ahead');
  await rest();
  print('\r\nWho? ');
  respond = () => '';
  await type('SECRET');
  expect(drawn()).not.toMatch(/[A-Z]/);
});

test.for([
  ['after a one-key answer', `${EDITOR}Go on? `, 'y', ['y']],
  ['after a key binding', `${EDITOR}$ `, 'vault\x07', [...'vault']],
  ['after a click on another field', `${EDITOR}Name: `, [...'sam', CLICK], [...'sam', '\r\nWho? ']],
  ['ahead of its prompt, while the terminal still echoes', '', 'hunt', [...'hunt', '\r\nWho? ']],
  ['in a field that shows the last character', `${EDITOR}Who? `, '\ta', ['', 'a', '\b*S', '\b*E']],
  ['where a completion happens to match a part of it', `${EDITOR}$ `, '\t\rab', ['ab', '', '', '', '\r\nWho? ']],
])('a password that is typed %s is not shown', async ([, prompt, keys, outputs]) => {
  const { type, drawn } = client(prompt, answers(...outputs));
  await type([...keys, ...'SECRET']);
  expect(drawn()).not.toMatch(/[A-Z]/);
});

test.for([
  ['a program turns echo off in mid-line, and prints nothing', 'Who? ', 'sam', ''],
  ['a line editor hands the terminal to another program', `${EDITOR}$ `, 'sam', '\x1b[?2004l'],
  ['the caret moves to a field that looks the same', `${EDITOR}> `, 'sam\x7f\x7f\x7f', '\r\n> '],
  ['a prompt appears beside a caret that an agent has drawn', `${EDITOR}> `, 'sam', '\x1b[?25l\x1b[7m \x1b[m\r\nPIN: '],
])('after a pause in which %s, a password is not shown', async ([, prompt, keys, output]) => {
  let respond = echo;
  const { type, print, rest, drawn } = client(prompt, (key) => respond(key));
  await type(keys);
  await rest();
  print(output);
  respond = () => '';
  await type('SECRET');
  expect(drawn()).not.toMatch(/[A-Z]/);
});

test('the late echo of keys from before a reconnection confirms nothing', async () => {
  const { type, predictor, drawn } = client(`${EDITOR}$ `, answers('su'));
  await type(['su\r']);
  predictor.forget();
  await type(['su', ...'SECRET']);
  expect(drawn()).not.toMatch(/[A-Z]/);
});

test.for([
  ['after a prompt', 'Who? ', 'alice'],
  ['in a phrase that is typed ahead of its prompt', '', 'open the '],
])('if the terminal stops echoing between two keys %s, nothing is shown', async ([, prompt, echoed]) => {
  const { type, drawn } = client(prompt, answers(...echoed));
  await type(`${echoed}SECRETS`);
  expect(drawn()).toBe('');
});
