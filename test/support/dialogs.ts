// The stand-in for Claude Code, and the dialogs that tests have it open.

import { readFileSync } from 'node:fs';
import { phone } from './phone.ts';
import { test as base } from './scripted.ts';

const described = (...labels: string[]) => labels.map((label) => ({ label, description: `About ${label}` }));
const ask = (...questions) => ({ tool_name: 'AskUserQuestion', tool_input: { questions } });
const numbered = (count: number, line) => Array.from({ length: count }, (_, index) => line(index + 1)).join('\n');

const PET = { header: 'Pet', question: 'Which pet?', options: described('Cat', 'Fish') };
const COLOURS = {
  header: 'Colours',
  question: 'Which colours?',
  multiSelect: true,
  options: described('Red', 'Blue', 'Green', 'Pink'),
};
const STORAGE = {
  header: 'Storage',
  question: 'Where should the uploads go, now that they no longer fit on the disk of the application server?',
  options: [
    {
      label: 'In an object store, behind signed links that expire after an hour (Recommended)',
      description: 'Costs a little each month, and needs a migration of the files that are already there',
    },
    { label: '/srv/application/shared/uploads/by-customer/and-then-by-year-and-month', description: 'A larger disk' },
  ],
};

const plan = (steps: string) => ({
  tool_name: 'ExitPlanMode',
  tool_input: { plan: `# Add a cache\n\nKeep **hot** rows in \`cache.ts\`. <img src=x>\n\n${steps}` },
});
const edit = (before: string, after: string) => ({
  tool_name: 'Edit',
  tool_input: { file_path: '/project/src/greet.ts', old_string: before, new_string: after },
});

/** The tool call that each prompt leads to. The long ones do not fit on the agent's screen. */
const CALLS = {
  question: ask(PET),
  checklist: ask(COLOURS),
  form: ask(PET, COLOURS, STORAGE),
  'long labels': ask(STORAGE),
  plan: plan('1. Measure\n2. Build'),
  'plan with notes': plan(
    '| Step | Run |\n|---|---|\n| List | `ls | xargs rm` |\n\n[^1]: Then drop the table.\n\n[x]: /and-the-index',
  ),
  'long plan': plan(numbered(80, (number) => `${number}. Carry out step ${number}, and check that the tests pass`)),
  edit: edit('function greet() {\n  return "hello";\n}', 'function greet() {\n  return "<b>goodbye</b>";\n}'),
  'long edit': edit(
    numbered(40, (number) => `  const old${number} = 1;`),
    numbered(40, (number) => `  const new${number} = await load(${'"a long argument", '.repeat(number % 6)}2);`),
  ),
  unknown: { tool_name: 'mcp__deploy__start', tool_input: { message: 'Deploy now?' } },
};

/** The stand-in, set up as the program of the built-in profile `claude`. */
class Claude {
  constructor(scripted) {
    this.scripted = scripted;
    const { roam } = scripted;
    roam.write('calls.json', JSON.stringify(CALLS));
    this.command = [
      process.execPath,
      roam.write('claude.mjs', readFileSync(new URL('dialog-agent.ts', import.meta.url))),
    ];
    this.configure();
  }

  configure(settings = '') {
    this.scripted.configure(settings, `[agents.claude]\ncommand = ${JSON.stringify(this.command)}\n`);
  }

  ready(fields?) {
    return this.scripted.ready({ agent: 'claude', name: 'work', ...fields });
  }

  /** Dispatches an agent, and waits until it has opened this dialog. */
  async opens(dialog: keyof typeof CALLS, fields?) {
    const agent = await this.ready(fields);
    await agent.send(dialog);
    await agent.reaches('needs-input');
    return agent;
  }

  /** Dispatches an agent, opens a panel in place of its input box, and sends it a message that the panel holds up. */
  async holdsMessage() {
    const agent = await this.ready();
    await agent.keys('/help', 'Enter');
    await agent.shows('Shortcuts');
    await agent.send('Hello there');
    await agent.reaches('needs-input');
    return agent;
  }

  /** Dispatches an agent that starts with a checklist of these MCP servers, all of them ticked. */
  async offersServers(...servers: string[]) {
    const agent = await this.scripted.dispatch({ agent: 'claude', name: 'work', args: ['--servers', servers.join()] });
    await agent.reaches('needs-input');
    return agent;
  }
}

export const test = base.extend({ claude: ({ scripted }, use) => use(new Claude(scripted)), phone });

/** Waits until the agent has taken this as the answer to its dialog. */
export const chose = (agent, answer: string) => agent.becomes({ state: 'completed', summary: `You chose: ${answer}` });
