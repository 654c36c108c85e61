import { withMachine } from '@roam/dashboard/dispatch-options';
import { dispatchChoices } from '@roam/dashboard/machine-choice';
import { localTimeZone } from '@roam/dashboard/schedule-text';
import { useMachines } from '@roam/dashboard/use-machines';
import type { Dispatch } from '@roam/protocol/agents';
import { parseDuration } from '@roam/protocol/duration';
import { RoamError } from '@roam/protocol/errors';
import { useState } from 'react';
import { join, split } from 'shlex';
import { Checkbox, Field } from '../../ui/field.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { MachineField } from '../machines/machine-field.tsx';
import { TEXT_OPTIONS } from './options.ts';
import './options-dialog.css';

function parseArguments(line: string): string[] {
  try {
    return split(line);
  } catch {
    throw new RoamError('bad-request', 'The arguments have a quote that is never closed.', 'Close it.');
  }
}

function parseOptions({
  args,
  pr,
  size,
  resumes,
  conversation,
  worktree,
  coordinator,
  trust,
  on,
  ...texts
}: Record<string, string>): Dispatch {
  if (pr && !/^#?[1-9]\d{0,8}$/.test(pr))
    throw new RoamError('bad-request', `"${pr}" is not a pull request's number.`, 'Give one such as 123.');
  const [, cols, rows] = /^(\d+)\s*[x×]\s*(\d+)$/i.exec(size ?? '') ?? [];
  if (size && !cols) throw new RoamError('bad-request', `"${size}" is not a size.`, 'Give one such as 120x40.');
  if (texts.every && !parseDuration(texts.every))
    throw new RoamError('bad-request', `"${texts.every}" is not a time with a unit.`, 'Give one such as 15m or 1h30m.');
  return {
    ...Object.fromEntries(TEXT_OPTIONS.map((key) => [key, texts[key] || undefined])),
    on: on || undefined,
    args: args ? parseArguments(args) : undefined,
    pr: pr ? Number(pr.replace('#', '')) : undefined,
    size: cols ? { cols: Number(cols), rows: Number(rows) } : undefined,
    resume: conversation || (resumes ? true : undefined),
    coordinator: coordinator ? true : undefined,
    trust: trust ? true : undefined,
    worktree: worktree ? undefined : false,
  };
}

interface OptionsDialogProps {
  options: Dispatch;
  onChange(options: Dispatch): void;
  onClose(): void;
}

/** A dialog for the options of `roam run` that have no picker of their own. */
export function OptionsDialog({ options, onChange, onClose }: OptionsDialogProps) {
  const { repo, args, pr, size, resume, worktree } = options;
  const [on, setOn] = useState(options.on ?? '');
  const { cwd } = withMachine(options, on);
  const place = repo ?? 'the home folder';
  const textField = (name: (typeof TEXT_OPTIONS)[number], label: string, placeholder: string, hint?: string) => (
    <Field
      name={name}
      label={label}
      placeholder={placeholder}
      hint={hint}
      defaultValue={options[name]}
      autoFocus={name === 'model'}
    />
  );
  return (
    <FormDialog
      title="Dispatch options"
      submitLabel="Save"
      isWide
      onSubmit={async (fields) => onChange(parseOptions(fields))}
      onClose={onClose}
    >
      <fieldset className="form-grid">
        <legend>
          Remembered for {options.agent ?? 'the default agent'} in {place}
        </legend>
        {textField('model', 'Model', "The agent's default")}
        {textField('subagent', 'Subagent', 'None')}
        <Field
          name="args"
          label="The agent's own arguments"
          placeholder="None"
          defaultValue={args && join(args)}
          isCode
        />
      </fieldset>
      <fieldset className="form-grid">
        <legend>Remembered for every agent in {place}</legend>
        {textField('group', 'Group', 'None')}
        <MachineField choices={dispatchChoices(useMachines(), options.on)} value={on} onChange={setOn} />
        <Field
          key={cwd}
          name="cwd"
          label="Folder"
          placeholder={repo ? "The repository's root" : '~'}
          defaultValue={cwd}
        />
        {textField('base', 'Base', 'The default branch')}
        <Field
          name="size"
          label="Terminal size"
          placeholder="This window's"
          defaultValue={size && `${size.cols}x${size.rows}`}
        />
        <Checkbox name="worktree" label="In a worktree of its own" defaultChecked={worktree !== false} />
      </fieldset>
      <fieldset className="form-grid">
        <legend>For the next task only</legend>
        {textField('name', 'Name', 'From the prompt')}
        {textField('branch', 'Branch', 'A new one')}
        <Field name="pr" label="Pull request" placeholder="123" defaultValue={pr?.toString()} />
        {textField('every', 'Repeat every', '15m')}
        {textField('cron', 'Or on a cron schedule', '0 9 * * 1-5', `Time zone: ${localTimeZone() ?? "the server's"}`)}
        <Field
          name="conversation"
          label="Resume a conversation"
          placeholder="The conversation's id"
          defaultValue={resume === true ? '' : resume}
        />
        <Checkbox name="resumes" label="Resume the folder's latest conversation" defaultChecked={resume === true} />
        <Checkbox name="coordinator" label="As a team's coordinator" defaultChecked={options.coordinator} />
        <Checkbox name="trust" label="Trust a fork's code with my set-up and secrets" defaultChecked={options.trust} />
      </fieldset>
    </FormDialog>
  );
}
