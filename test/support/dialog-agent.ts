// A stand-in for Claude Code, with the screens, hooks and keys of its dialogs. It has no types, as the tests run it with
// plain Node.
//
// A prompt that is a key of HOME/calls.json makes that tool call, and the reply says how the call's dialog was answered.
// A prompt with the word "secret" is refused, as by a user's hook, and `/help` opens a panel.
// With --servers A,B it starts with a checklist of MCP servers. It keeps every byte that it reads in a file in HOME.

import { execFileSync } from 'node:child_process';
import { appendFileSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';

const args = process.argv.slice(2);
const flag = (name) => (args.includes(name) ? args[args.indexOf(name) + 1] : undefined);
const { HOME, ROAM_HOME, ROAM_SESSION } = process.env;
const print = (text) => process.stdout.write(text);

const KEY = /\x1b\[200~.*?\x1b\[201~|\x1b[[O][A-D]|./gsu;
const [UP, DOWN, ENTER, ESCAPE] = ['\x1b[A', '\x1b[B', '\r', '\x1b'];
/** The text that a key or a paste types. */
const textOf = (key) => key.replace(/\x1b\[20[01]~|^\x1b.*/g, '');
const rule = (character = '─') => character.repeat(process.stdout.columns);

/** What is on the screen: its `lines()`, and its `onKey(key)`. */
let view = { lines: () => [], onKey() {} };

function draw() {
  print(`\x1b[H\x1b[J${view.lines().slice(-process.stdout.rows).join('\r\n')}\x1b8`);
}

function show(next) {
  view = next;
  print('\x1b[H\x1b7');
  draw();
}

function report(state, message) {
  const text = message ? `:msg=${Buffer.from(message).toString('base64')}` : '';
  print(`\x1b]7501;state=${state}:app=claude-code${text}\x07`);
}

function hook(name, fields) {
  const input = JSON.stringify({ hook_event_name: name, session_id: flag('--session-id'), ...fields });
  execFileSync(join(ROAM_HOME, 'hook'), ['claude'], { input });
}

function showBox(above = [], draft = '') {
  show({
    lines: () => [...above, '', rule(), `❯ ${draft}\x1b7`, rule(), '  ⏸ manual mode on'],
    onKey(key) {
      if (key === ENTER) return draft && turn(draft);
      draft = key === '\x03' ? '' : draft + textOf(key);
    },
  });
}

function finish(reply) {
  hook('Stop', { last_assistant_message: reply });
  showBox([`● ${reply}`]);
  report('done');
}

function cancel() {
  showBox(['  ⎿  Interrupted · What should Claude do instead?']);
  report('idle');
}

/**
 * Resolves with the labels that were chosen. With a `submit` row, the list is a checklist. With a `field`, its last
 * option takes text.
 */
function choose({ above, options, field, submit, ticked = [], isNumbered = true }) {
  const rows = [...options, ...(field ? [{ label: field }] : [])];
  const ticks = new Set(ticked);
  let selected = 0;
  let typed = '';
  const isField = (index) => field && index === options.length;
  const labelAt = (index) => (isField(index) && typed) || rows[index].label;
  const marker = (index) => `  ${index === selected ? '❯' : ' '} `;

  function optionLines({ description }, index) {
    const prefix = `${isNumbered ? `${index + 1}. ` : ''}${submit ? `[${ticks.has(index) ? '✔' : ' '}] ` : ''}`;
    const detail = description ? [`    ${' '.repeat(prefix.length)}${description}`] : [];
    return [marker(index) + prefix + labelAt(index), ...detail];
  }

  return new Promise((resolve) =>
    show({
      lines: () => [
        rule(),
        ...above,
        ...rows.flatMap(optionLines),
        ...(submit ? [`${marker(rows.length)}   ${submit}`] : []),
        '',
        '  ↑/↓ to navigate · esc to cancel',
      ],
      onKey(key) {
        if (key === ESCAPE) cancel();
        else if (key === UP) selected = Math.max(selected - 1, 0);
        else if (key === DOWN) selected = Math.min(selected + 1, rows.length - (submit ? 0 : 1));
        else if (key === ENTER && !submit) resolve([labelAt(selected)]);
        else if (key === ENTER && selected === rows.length) resolve([...ticks].sort((a, b) => a - b).map(labelAt));
        else if (isField(selected) && key !== ENTER) {
          typed += textOf(key);
          ticks.add(selected);
        } else if ((key === ' ' || key === ENTER) && !ticks.delete(selected)) ticks.add(selected);
      },
    }),
  );
}

const labelled = (...labels) => labels.map((label) => ({ label }));

async function askQuestions({ questions }) {
  const isForm = questions.length > 1;
  const headers = questions.map(({ header }) => header);
  const title = isForm ? `  Ask  ${headers.join('   ')}   Submit` : `  Ask · ${headers[0]}`;
  const answers = [];
  for (const { question, options, multiSelect } of questions) {
    const submit = multiSelect ? (isForm ? 'Next' : 'Submit') : undefined;
    const chosen = await choose({ above: [title, '', `  ${question}`], options, field: 'Type something else', submit });
    answers.push(chosen.join(', '));
  }
  if (isForm) {
    const above = [title, '', ...headers.map((header, index) => `  ${header}:  ${answers[index]}`), ''];
    await choose({ above, options: labelled('Submit answers', 'Cancel') });
  }
  return answers.join('; ');
}

function askAboutPlan({ plan }) {
  const text = plan.split('\n').map((line) => ` ${line.replace(/^#+ |[*`]/g, '')}`);
  return choose({
    above: [' Ready to code?', '', rule('╌'), ...text, rule('╌'), '', rule(), ' Would you like to proceed?', ''],
    options: labelled('Yes, and use auto mode', 'Yes, manually approve edits'),
    field: 'Tell Claude what to change',
  });
}

function askAboutEdit({ file_path: path, old_string: before, new_string: after }) {
  const marked = (text, mark) => text.split('\n').map((line, index) => ` ${index + 1} ${mark}${line}`);
  const diff = [rule('╌'), ...marked(before, '-'), ...marked(after, '+'), rule('╌')];
  const always = 'Yes, and switch to accept edits (auto-approve file edits and common file commands) for this session';
  return choose({
    above: [' Edit file', ` ${basename(path)}`, ...diff, ` Do you want to make this edit to ${basename(path)}?`],
    options: labelled('Yes', always, 'No'),
  });
}

/** An MCP server's form, whose rows are fields. roam does not understand it. */
function askForInput({ message }) {
  let isSure = false;
  let isOnAccept = false;
  return new Promise((resolve) =>
    show({
      lines: () => [
        rule(),
        '  MCP server “deploy” requests your input',
        `  ${message}`,
        '',
        `  ${isOnAccept ? ' ' : '\x1b[34m❯'} Sure:   ${isSure ? 'Yes' : 'not set'}\x1b[m`,
        '',
        `  ${isOnAccept ? '\x1b[34m❯' : ' '} Accept\x1b[m    Decline`,
        '',
        '  \x1b[2m↑/↓ to navigate · backspace to unset · esc to cancel\x1b[m',
      ],
      onKey(key) {
        if (key === ESCAPE) cancel();
        else if (key === UP || key === DOWN) isOnAccept = key === DOWN;
        else if (key === ' ' && !isOnAccept) isSure = !isSure;
        else if (key === ENTER && isOnAccept) resolve(isSure ? 'Sure' : 'Not sure');
      },
    }),
  );
}

/** For each tool: its dialog, and the kind and message of its status report. */
const TOOLS = {
  AskUserQuestion: [askQuestions, 'question', ({ questions }) => `answer: ${questions[0].question}`],
  ExitPlanMode: [askAboutPlan, 'permission', () => 'approve plan'],
  Edit: [askAboutEdit, 'permission', ({ file_path: path }) => `approve Update: ${path}`],
  mcp__deploy__start: [askForInput, 'question', () => 'MCP input: deploy'],
};

async function callTool(call) {
  const [ask, kind, describe] = TOOLS[call.tool_name];
  hook('PreToolUse', call);
  const answering = ask(call.tool_input);
  report(`blocked:kind=${kind}`, describe(call.tool_input));
  if (ask === askForInput) hook('Elicitation', { mcp_server_name: 'deploy', ...call.tool_input });
  else hook('PermissionRequest', call);
  const answer = await answering;
  showBox(['✻ Whisking…']);
  report('working');
  hook('PostToolUse', call);
  finish(`You chose: ${answer}`);
}

/** A panel replaces the input box, and sends neither a status nor a hook. */
function showPanel() {
  show({ lines: () => [rule(), '  Shortcuts', '', '  esc to close'], onKey: (key) => key === ESCAPE && showBox() });
}

function turn(prompt) {
  if (prompt === '/help') return showPanel();
  showBox([`❯ ${prompt}`, '', '✻ Whisking…']);
  report('working');
  hook('UserPromptSubmit', { prompt });
  const call = JSON.parse(readFileSync(join(HOME, 'calls.json'), 'utf8'))[prompt];
  if (call) return callTool(call);
  if (!prompt.includes('secret')) return finish('Done.');
  // Claude Code puts a refused prompt back in its box.
  const notice = ['∷ UserPromptSubmit operation blocked by hook:', '  [check.sh]: No <b>secrets</b>, please'];
  showBox([...notice, '', '', `  Original prompt: ${prompt}`], prompt);
  report('idle');
}

function askAboutServers(servers) {
  return choose({
    above: [`  ${servers.length} new MCP servers found in this project`, '  Select any you wish to enable.', ''],
    options: labelled(...servers),
    ticked: servers.keys(),
    submit: 'Enable selected',
    isNumbered: false,
  });
}

async function start() {
  process.stdin.setRawMode(true).setEncoding('utf8');
  process.stdin.on('data', (chunk) => {
    appendFileSync(join(HOME, `${ROAM_SESSION}.input`), `${JSON.stringify(chunk)}\n`);
    for (const key of chunk.match(KEY)) view.onKey(key);
    draw();
  });
  process.stdout.on('resize', draw);
  print('\x1b[?2004h\x1b[?25l');
  const enabled = flag('--servers') && (await askAboutServers(flag('--servers').split(',')));
  showBox(enabled ? [`Enabled: ${enabled.join(', ') || 'nothing'}.`] : []);
  report('idle');
  hook('SessionStart', { source: 'startup' });
}

if (args.includes('--version')) console.log('99.0.0 (Claude Code)');
else start();
