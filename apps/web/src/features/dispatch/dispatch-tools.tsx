import { replaceName, withoutMachine } from '@roam/dashboard/dispatch-input';
import { changeOptions, withMachine } from '@roam/dashboard/dispatch-options';
import { dispatchChoices, targetOf } from '@roam/dashboard/machine-choice';
import { entryFor, repoPlace } from '@roam/dashboard/merge-repos';
import { PERMISSION_MODE_TEXTS } from '@roam/dashboard/permission-modes';
import type { DispatchInput } from '@roam/dashboard/use-dispatch-input';
import type { Dispatch } from '@roam/protocol/agents';
import type { Repo } from '@roam/protocol/repos';
import type { Session } from '@roam/protocol/schemas';
import { Bot, FolderGit2, Import, Plus, Server, Shield, ShieldOff, SlidersHorizontal } from 'lucide-react';
import type { ComponentProps, ComponentType } from 'react';
import { useState } from 'react';
import { Button } from 'react-aria-components';
import { Picker } from '../../ui/picker.tsx';
import { useCommands } from '../commands/commands.ts';
import { openPanel } from '../commands/panels.ts';
import type { AddRepoDialog } from './add-repo-dialog.tsx';
import type { AdoptDialog } from './adopt-dialog.tsx';
import { countOptions, NO_REPO, type useDispatchOptions } from './options.ts';
import type { OptionsDialog } from './options-dialog.tsx';

/** The dialogs are passed in, because their code is in the lazy chunk and is not loaded with the first screen. */
export interface DispatchDialogs {
  AddRepo: ComponentType<ComponentProps<typeof AddRepoDialog>>;
  Adopt: ComponentType<ComponentProps<typeof AdoptDialog>>;
  Options: ComponentType<ComponentProps<typeof OptionsDialog>>;
}

interface DispatchToolsProps {
  box: DispatchInput;
  options: ReturnType<typeof useDispatchOptions>;
  dialogs: DispatchDialogs;
  onAdopted(session: Session): void;
}

/** The pickers under the dispatch input. They show what the text names, and picking something else changes the text. */
export function DispatchTools({ box, options, dialogs, onAdopted }: DispatchToolsProps) {
  const [dialog, setDialog] = useState<'options' | 'repo' | 'adopt'>();
  const { request, parsed, profiles } = box;
  const { agent } = request;
  const named = 'request' in parsed ? parsed.request : {};
  const supportedModes = (name?: string) => profiles.find((profile) => profile.name === name)?.permissionModes ?? [];
  const mode = request.permissionMode ?? '';
  const change = (changed: Dispatch) =>
    options.change(request.repo, (before) => changeOptions(before, agent, changed, box.defaultProfile?.name));
  const replaceInText = (name: string | undefined, other: string) => {
    if (name !== undefined && name !== other) box.setText(replaceName(box.text, name, other));
  };
  const changeAll = ({ name, branch, pr, trust, resume, every, cron, coordinator, ...remembered }: Dispatch) => {
    options.setNext({ name, branch, pr, trust, resume, every, cron, coordinator });
    // The dialog shows the subagent that the text names. That one is for this task only, unless the user has changed it.
    // The same goes for the machine.
    const { subagent, on, cwd, ...others } = remembered;
    const keepsSubagent = named.subagent && subagent === named.subagent;
    const keepsMachine = named.on && on === named.on && cwd === request.cwd;
    change({ ...others, ...(!keepsSubagent && { subagent }), ...(!keepsMachine && { on, cwd }) });
    const text = named.on && !keepsMachine ? withoutMachine(box.text, named.on) : box.text;
    box.setText(named.subagent && !keepsSubagent ? replaceName(text, named.subagent, '') : text);
  };
  const chooseMachine = (on: string) => {
    const { cwd } = withMachine(box.defaults, on);
    change({ on: on || undefined, cwd });
    if (named.on) box.setText(withoutMachine(box.text, named.on));
  };
  const usual = targetOf({ repo: request.repo }, options.repos);
  const machines = dispatchChoices(box.machines, request.on).map((choice) =>
    choice.id ? choice : { ...choice, label: `Default (${usual})`, shortLabel: usual },
  );
  const chooseRepo = (name: string) => {
    options.chooseRepo(name);
    replaceInText(named.repo, name);
  };
  const chooseAdded = async (added: Repo) => {
    const { data = [] } = await options.refetchRepos();
    chooseRepo(entryFor(added, data)?.name ?? added.name);
  };
  const close = () => setDialog(undefined);
  const count = countOptions(request);
  useCommands(
    [
      { label: 'Dispatch options', run: () => setDialog('options') },
      { label: 'Add a repository', run: () => setDialog('repo') },
      { label: 'Adopt a conversation', run: () => setDialog('adopt') },
    ],
    -1,
  );

  return (
    <>
      <Picker
        label="Repository"
        Icon={FolderGit2}
        value={request.repo ?? NO_REPO}
        choices={[
          ...options.repos.map((repo) => ({
            id: repo.name,
            label: repo.name,
            detail: repo.state === 'ready' ? repoPlace(repo) : repo.state,
            isDisabled: repo.state !== 'ready',
          })),
          {
            id: NO_REPO,
            label: 'No repository',
            shortLabel: 'No repo',
            detail: 'The home folder, or the one in the options',
          },
        ]}
        onChange={chooseRepo}
        onOpen={options.refetchRepos}
        actions={[{ label: 'Add a repository…', Icon: Plus, run: () => setDialog('repo') }]}
      />
      {machines.length > 0 && (
        <Picker
          label="Machine"
          Icon={Server}
          value={request.on ?? ''}
          choices={machines}
          onChange={chooseMachine}
          actions={[{ label: 'Machines…', Icon: Server, run: () => openPanel.set({ name: 'machines' }) }]}
        />
      )}
      {agent && (
        <Picker
          label="Agent"
          Icon={Bot}
          value={agent}
          choices={profiles.map(({ name, model, installed }) => ({
            id: name,
            label: name,
            detail: installed ? model : 'not installed',
            isDisabled: !installed,
          }))}
          onChange={(name) => {
            change({ agent: name });
            replaceInText(named.agent, name);
          }}
          actions={[{ label: 'Adopt a conversation…', Icon: Import, run: () => setDialog('adopt') }]}
        />
      )}
      <Picker
        label="Permission mode"
        Icon={mode === 'bypass' ? ShieldOff : Shield}
        value={mode}
        isIconOnlyWhenNarrow
        isRisky={mode === 'bypass'}
        choices={Object.entries(PERMISSION_MODE_TEXTS).flatMap(([id, texts]) =>
          id === '' || id === mode || supportedModes(agent).some((supported) => supported === id)
            ? { id: id as typeof mode, ...texts }
            : [],
        )}
        onChange={(id) => change({ permissionMode: id || undefined })}
      />
      <Button
        className="button quiet chip"
        aria-label={count > 0 ? `Options ${count}` : 'Options'}
        onPress={() => setDialog('options')}
      >
        <SlidersHorizontal />
        <span className="wide-only">Options </span>
        {count > 0 && <span className="count">{count}</span>}
      </Button>
      {dialog === 'adopt' && (
        <dialogs.Adopt permissionMode={request.permissionMode} onAdopted={onAdopted} onClose={close} />
      )}
      {dialog === 'options' && <dialogs.Options options={request} onChange={changeAll} onClose={close} />}
      {dialog === 'repo' && <dialogs.AddRepo onAdded={chooseAdded} onClose={close} />}
    </>
  );
}
