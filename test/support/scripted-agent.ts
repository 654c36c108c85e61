// A small agent with no model, which does as its prompts say. It has no types, as the tests run it with plain Node.
//
//   [hold FILE]  works until the file exists    [permission], [question]  opens a dialog, with any text that follows the word
//   [run LINE]   replies with a shell's output  [error TEXT]              fails with that text
//   [background] leaves a task running          [deaf]                    ignores the next Enter
//
// With --shows-past, every screen begins with all prompts of its conversation, and `/resume ID` takes up another one.
// It keeps its launches, its prompts and every byte that it reads in files in HOME.

import { execFileSync, spawnSync } from 'node:child_process';
import { appendFileSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const args = process.argv.slice(2);
const flag = (name) => (args.includes(name) ? args[args.indexOf(name) + 1] : undefined);
const { HOME, ROAM_HOME, ROAM_SESSION } = process.env;
const keep = (file, value) => appendFileSync(join(HOME, file), `${JSON.stringify(value)}\n`);
const print = (text) => process.stdout.write(text.replaceAll('\n', '\r\n'));
const showsPast = args.includes('--shows-past');

let conversation = flag('--resume') ?? flag('--new');
let draft = '';
let isDeaf = false;
/** The agent shows its input box before the trust dialog. It then drops a paste as Gemini CLI does, or keeps it as Codex does. */
let asksLate = args.includes('--trust-late');
/** Gets the keys while there is no input box. */
let onKey = () => {};

function report(state, message, extra = '') {
  const text = message ? `:msg=${Buffer.from(message).toString('base64')}` : '';
  print(`\x1b]7501;state=${state}:app=scripted${extra}${text}\x07`);
}

function hook(name, fields) {
  if (!args.includes('--hooks')) return;
  const input = JSON.stringify({
    hook_event_name: name,
    session_id: conversation,
    transcript_path: flag('--transcript'),
    ...fields,
  });
  execFileSync(join(ROAM_HOME, 'hook'), ['own'], { input });
}

function past() {
  const file = join(HOME, `${conversation}.said`);
  return showsPast && existsSync(file) ? readFileSync(file, 'utf8') : '';
}

const draw = (text) => print(`\x1b[H\x1b[J${past()}${text}`);
const drawBox = () => draw(`> ${draft.split('\n').slice(-20).join('\n  ')}`);

function rest(state, message) {
  onKey = undefined;
  drawBox();
  report(state, message);
}

function finish(reply) {
  hook('Stop', { last_assistant_message: reply });
  rest('done', reply);
}

function menu(text, options, onChoice) {
  draw(`${text}\n${options.map((label, index) => `${index ? ' ' : '❯'} ${index + 1}. ${label}`).join('\n')}\n`);
  onKey = (key) => (key === '\x1b' ? rest('idle') : onChoice(options[key === '\r' ? 0 : key - 1] ?? key));
}

function whenExists(file, then) {
  const timer = setInterval(() => {
    if (!existsSync(join(HOME, file))) return;
    clearInterval(timer);
    then();
  }, 20);
  return timer;
}

function turn(prompt) {
  keep(`${ROAM_SESSION}.prompts`, prompt);
  if (showsPast) keep(`${conversation}.said`, prompt);
  draw('Shall I go on, yes or no?\n');
  hook('UserPromptSubmit', { prompt });
  report('working');
  // After a rewind or a fork, roam quotes earlier prompts. Their orders are not carried out again.
  const [ownPart] = prompt.split(/The user has put the files|You are a fork/);
  const [, order, detail] = /\[(hold|permission|question|run|error|background|deaf) ?(.*)\]/.exec(ownPart) ?? [];
  isDeaf = order === 'deaf';

  if (order === 'hold') {
    const timer = whenExists(detail, () => finish(`Held until ${detail}.`));
    onKey = (key) => {
      if (key !== '\x1b') return;
      clearInterval(timer);
      rest('idle');
    };
  } else if (order === 'permission' || order === 'question') {
    const options = order === 'question' ? ['Apple', 'Pear'] : ['Yes, and always allow it', 'Yes', 'No'];
    menu(`May I?${detail && `\n${detail}`}`, options, (choice) =>
      choice === 'No' ? rest('idle') : finish(`You chose: ${choice}`),
    );
    report('blocked', 'May I?', `:kind=${order}`);
  } else if (order === 'error') {
    rest('error', detail);
  } else if (order === 'run') {
    const { stdout, stderr } = spawnSync('sh', ['-c', detail], { encoding: 'utf8' });
    finish(stdout + stderr);
  } else {
    if (order === 'background') report('working', '', ':id=task');
    finish('Done.');
  }
}

function resume(id) {
  conversation = id;
  hook('SessionStart', { source: 'resume' });
  rest('idle');
}

function askTrust() {
  menu('Do you trust this folder?', ['No, exit', 'Yes'], (choice) =>
    choice === 'Yes' ? rest('idle') : process.exit(1),
  );
}

function type(key, isWithPaste) {
  if (asksLate) {
    asksLate = false;
    if (args.includes('--keep-paste')) draft = key.replace(/\x1b\[20[01]~/g, '');
    askTrust();
  } else if (key === '\r' && isDeaf) {
    isDeaf = false;
  } else if (key === '\r' && !isWithPaste) {
    const prompt = draft;
    draft = '';
    if (prompt === '/exit') process.exit(report('clear'));
    if (showsPast && prompt.startsWith('/resume ')) resume(prompt.slice('/resume '.length));
    else if (prompt) turn(prompt);
  } else {
    draft = key === '\x03' ? '' : draft + key.replace(/\x1b\[20[01]~/g, '').replaceAll('\r', '\n');
    drawBox();
  }
}

function start() {
  let unread = '';
  process.stdin.setRawMode(true).setEncoding('utf8');
  process.stdin.on('data', (chunk) => {
    keep(`${ROAM_SESSION}.input`, chunk);
    unread += chunk;
    if (unread.lastIndexOf('\x1b[200~') > unread.lastIndexOf('\x1b[201~')) return;
    // Like the real agents, it takes an Enter that comes with a paste for a part of that paste.
    const isWithPaste = unread.includes('\x1b[200~');
    for (const key of unread.match(/\x1b\[200~.*?\x1b\[201~|./gsu)) (onKey ?? type)(key, isWithPaste);
    unread = '';
  });
  print('\x1b[?2004h');
  if (showsPast) {
    process.stdout.on('resize', () => onKey || drawBox());
    hook('SessionStart', { source: flag('--resume') ? 'resume' : 'startup' });
  }
  if (args.includes('--trust')) askTrust();
  else rest('idle');
}

if (args.includes('--stubborn')) for (const signal of ['SIGTERM', 'SIGHUP']) process.on(signal, () => {});
if (args.includes('--version')) {
  console.log('scripted 2.0.0');
} else {
  keep('launches', { pid: process.pid, args, cwd: process.cwd(), env: process.env });
  whenExists(flag('--start-after') ?? '.', start);
}
