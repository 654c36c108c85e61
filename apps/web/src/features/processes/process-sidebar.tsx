import './processes.css';
import { useStore } from '@nanostores/react';
import { useProcesses } from '@roam/dashboard/use-processes';
import { commandText, portsText, runningTime, statusText } from '@roam/protocol/process-text';
import type { Process } from '@roam/protocol/processes';
import { Link } from '@tanstack/react-router';
import { Activity, ChevronDown, ChevronRight, X } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Button } from 'react-aria-components';
import { api } from '../../api/client.ts';
import { Empty, Loading } from '../../ui/empty.tsx';
import { ErrorMessage } from '../../ui/error-message.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { IconButton } from '../../ui/icon-button.tsx';
import { useCloseOnBack } from '../../ui/use-back.ts';
import { processSidebar } from '../commands/panels.ts';
import { MachineTag } from '../machines/machine-tag.tsx';
import { MissingMachines } from '../machines/missing-machines.tsx';
import { focusTerminal } from '../xterm/focus.ts';
import { CopyButton, OutputPane } from './output-pane.tsx';

/** Returns true if the window is so narrow that the sidebar covers the page. processes.css uses the same width. */
const coversPage = () => matchMedia('(width < 64rem)').matches;

function close(): void {
  processSidebar.set(undefined);
  focusTerminal();
}

/** Lists all background processes beside the current page. */
export function ProcessSidebar() {
  const sidebar = useStore(processSidebar);
  const { data: all, missing, error, now } = useProcesses();
  const [openId, setOpenId] = useState<string>();
  const [killing, setKilling] = useState<Process>();
  const running = all?.filter(({ status }) => status === 'running').length;
  useCloseOnBack(close, coversPage() && !killing);

  const isLoaded = all !== undefined;
  useEffect(() => {
    setOpenId((all?.find(({ owner }) => owner?.id === sidebar?.ownerId) ?? all?.[0])?.id);
  }, [sidebar, isLoaded]);

  return (
    <aside className="process-sidebar" aria-label="Processes">
      <div className="bar">
        <h2>Processes</h2>
        <span className="muted spacer">{running ? `${running} running` : ''}</span>
        <IconButton Icon={X} label="Close" onPress={close} />
      </div>
      <ErrorMessage error={error} />
      <MissingMachines missing={missing} />
      {!all && !error && <Loading what="the processes" />}
      {all?.length === 0 && (
        <Empty Icon={Activity} title="No processes">
          Agents run slow commands here, and are woken when each one ends.
        </Empty>
      )}
      <ul>
        {all?.map((process) => (
          <ProcessItem
            key={process.id}
            process={process}
            now={now}
            isOpen={process.id === openId}
            onToggle={() => setOpenId(process.id === openId ? undefined : process.id)}
            onKill={() => setKilling(process)}
          />
        ))}
      </ul>
      {killing && (
        <FormDialog
          title={`Kill “${killing.name}”?`}
          submitLabel="Kill"
          isDestructive
          onSubmit={() => api('POST /processes/:id/kill', { params: { id: killing.id } })}
          onClose={() => setKilling(undefined)}
        >
          <p>
            Everything that this process started ends too. Its logs stay{killing.owner && ', and its owner is told'}.
          </p>
        </FormDialog>
      )}
    </aside>
  );
}

interface ProcessItemProps {
  process: Process;
  now: number;
  isOpen: boolean;
  onToggle(): void;
  onKill(): void;
}

function ProcessItem({ process, now, isOpen, onToggle, onKill }: ProcessItemProps) {
  const { name, status, owner, cwd, ports } = process;
  const command = commandText(process);
  return (
    <li className="process" data-status={status}>
      <div className="process-head">
        <Button aria-expanded={isOpen} onPress={onToggle}>
          {isOpen ? <ChevronDown /> : <ChevronRight />}
          <span className="menu-text">
            <span className="process-line">
              <b className="truncated">{name}</b>
              {ports.length > 0 && <code className="tag truncated">{portsText(process)}</code>}
              <span className="process-status">{statusText(process)}</span>
            </span>
            <small className="process-line muted">
              <span className="truncated">{owner?.name ?? 'No owner'}</span>
              <MachineTag machine={process.machine} />
              <span className="process-folder truncated" title={cwd}>
                <bdi>{cwd}</bdi>
              </span>
              <time>{runningTime(process, now)}</time>
            </small>
          </span>
        </Button>
        {status === 'running' && (
          <Button className="button" aria-label={`Kill ${name}`} onPress={onKill}>
            Kill
          </Button>
        )}
      </div>
      {isOpen && (
        <div className="process-detail">
          <div className="process-line">
            <code className="spacer process-command">{command}</code>
            <CopyButton label="Copy the command" text={command} />
          </div>
          <OutputPane process={process} stream="stdout" />
          <OutputPane process={process} stream="stderr" />
          {owner && (
            <Link to="/s/$id" params={{ id: owner.id }} className="button" onClick={() => coversPage() && close()}>
              <span className="truncated">Open {owner.name}</span>
            </Link>
          )}
        </div>
      )}
    </li>
  );
}
