import { useStore } from '@nanostores/react';
import { dispatchChoices } from '@roam/dashboard/machine-choice';
import { PERMISSION_MODE_TEXTS } from '@roam/dashboard/permission-modes';
import type { DispatchInput } from '@roam/dashboard/use-dispatch-input';
import type { ProfileInfo } from '@roam/protocol/agents';
import type { PermissionMode } from '@roam/protocol/states';
import { useState } from 'react';
import { machineFields } from '../machines/machine-field.ts';
import { type AgentChoices, useStored } from '../storage/stored.ts';
import { type Field, FormFooter } from '../ui/form-footer.tsx';
import { type Line, toLines } from '../ui/lines.tsx';

/** Says which model, permission mode and machine the next dispatch gets, unless they are just the defaults. */
export function optionsLines({ request, profiles }: DispatchInput, width: number): Line[] {
  const { agent, model, permissionMode, on } = request;
  const isMissing = profiles.find(({ name }) => name === agent)?.installed === false;
  if (!model && !permissionMode && !on && !isMissing) return [];
  const facts = [
    isMissing ? `${agent} is not installed` : agent,
    model,
    permissionMode && PERMISSION_MODE_TEXTS[permissionMode].label,
    on && `on ${on}`,
  ];
  const color = isMissing || permissionMode === 'bypass' ? 'yellow' : 'cyan';
  return toLines(`${facts.filter(Boolean).join(' · ')} · Alt+M\u00a0changes`, width, { color });
}

const agentOption = ({ name, isDefault, installed }: ProfileInfo) => ({
  value: name,
  label: name,
  detail: [isDefault && 'default', installed === false && 'not installed'].filter(Boolean).join(', '),
});

/** Chooses the agent to dispatch, its model and permission mode, and the machine. Each agent keeps its own model and mode. */
export function OptionsFooter({ box, onClose }: { box: DispatchInput; onClose(): void }) {
  const { choices: saved } = useStored();
  const [choices, setChoices] = useState(useStore(saved));
  const { profiles, parsed, defaultProfile } = box;
  const named = parsed.type === 'dispatch' ? parsed.request.agent : undefined;
  const agent = named ?? choices.agent ?? defaultProfile?.name ?? '';
  const profile = profiles.find(({ name }) => name === agent);
  const { model = '', permissionMode = '' } = choices.byAgent[agent] ?? {};
  const change = (changed: AgentChoices) =>
    setChoices({ ...choices, byAgent: { ...choices.byAgent, [agent]: { ...choices.byAgent[agent], ...changed } } });

  const agentField: Field = {
    label: 'Agent',
    value: agent,
    options: profiles.map(agentOption),
    isRequired: true,
    onChange: (name) => setChoices({ ...choices, agent: name === defaultProfile?.name ? undefined : name }),
  };
  const modelField: Field = {
    label: 'Model',
    value: model,
    placeholder: profile?.model ?? "The agent's default",
    onChange: (text) => change({ model: text.replace(/\s/g, '') || undefined }),
  };
  const offeredModes = ['', permissionMode, ...(profile?.permissionModes ?? [])];
  const modeField: Field = {
    label: 'Permissions',
    value: permissionMode,
    options: Object.entries(PERMISSION_MODE_TEXTS).flatMap(([value, texts]) =>
      offeredModes.includes(value) ? { value, ...texts } : [],
    ),
    onChange: (value) => change({ permissionMode: (value as PermissionMode) || undefined }),
  };

  const isMachineNamed = parsed.type === 'dispatch' && parsed.request.on !== undefined;
  const machines = isMachineNamed ? [] : dispatchChoices(box.machines, saved.get().on);
  const machine = machineFields(machines, choices.on ?? '', (on) => setChoices({ ...choices, on: on || undefined }));

  function save(): void {
    saved.set(choices);
    onClose();
  }

  return (
    <FormFooter
      title={named ? `Options for ${named}, which the task names` : 'Options for new agents'}
      fields={[...(named ? [] : [agentField]), modelField, modeField, ...machine]}
      effect="saves"
      onSubmit={save}
      onClose={onClose}
    />
  );
}
