import { describeRequest } from '@roam/dashboard/dispatch-input';
import { mayRunElsewhere } from '@roam/dashboard/machine-choice';
import { archiveFilterIn } from '@roam/dashboard/row-text';
import { scheduleText } from '@roam/dashboard/schedule-text';
import type { DispatchInput } from '@roam/dashboard/use-dispatch-input';
import { DISPATCH_BOX } from '@roam/dashboard/use-draft';
import type { List } from '@roam/dashboard/use-list';
import { qualifiedName } from '@roam/protocol/machine-text';
import type { Session } from '@roam/protocol/schemas';
import { useNavigate } from '@tanstack/react-router';
import { ErrorMessage } from '../../ui/error-message.tsx';
import { isPhone } from '../../ui/phone.ts';
import { notices } from '../../ui/toasts.tsx';
import { inWebTerms } from '../../ui/wording.ts';
import { AttachButton } from '../compose/attachments.tsx';
import { MessageBox, SendButton } from '../compose/message-box.tsx';
import { UnsentList } from '../compose/unsent-list.tsx';
import { useUploads } from '../compose/uploads.ts';
import { newTerminalSettings } from '../xterm/metrics.ts';
import { type DispatchDialogs, DispatchTools } from './dispatch-tools.tsx';
import type { useDispatchOptions } from './options.ts';

interface DispatchBoxProps {
  box: DispatchInput;
  options: ReturnType<typeof useDispatchOptions>;
  list: List;
  dialogs: DispatchDialogs;
}

export function DispatchBox({ box, options, list, dialogs }: DispatchBoxProps) {
  const navigate = useNavigate();
  const uploads = useUploads(DISPATCH_BOX);
  const { parsed, request } = box;
  const needsNoPrompt = request.resume !== undefined || request.pr !== undefined;
  const canDispatch = 'request' in parsed || (parsed.type === 'empty' && needsNoPrompt);

  function announce(verb: string, session: Session): void {
    const { schedule, warnings } = session;
    const done = `${verb} “${qualifiedName(session)}”${schedule ? `, with the schedule ${scheduleText(schedule)}` : ''}.`;
    notices.show({ text: [done, ...warnings.map(inWebTerms)].join(' ') });
    list.selectUnlessPeeking(session.id);
  }

  async function dispatch(shouldOpen: boolean): Promise<unknown> {
    if (!canDispatch) return notices.show({ text: 'Describe a task for the agent.' });
    if (uploads.blockedReason) return notices.show({ text: uploads.blockedReason });
    notices.show({ text: 'Dispatching…' });
    const sending = box.dispatch(newTerminalSettings(), { files: uploads.uploaded, options: options.next });
    options.setNext();
    uploads.clear();
    const session = await notices.attempt(sending);
    if (!session) return;
    announce('Dispatched', session);
    return shouldOpen && navigate({ to: '/s/$id', params: { id: session.id } });
  }

  /**
   * Opens or peeks at the selected search result. A filter stays in the box, so that the user can go on to its other
   * results. A session's name or a pull request's number is cleared.
   */
  function openResult(shouldOpen: boolean): void {
    const archiveFilter = archiveFilterIn(parsed);
    if (archiveFilter !== undefined) {
      box.setText('');
      navigate({ to: '/archive', search: { text: archiveFilter || undefined } });
      return;
    }
    if (!list.session) return;
    if (parsed.type !== 'filter') box.setText('');
    if (shouldOpen) navigate({ to: '/s/$id', params: { id: list.session.id } });
    // A peek takes the focus when it opens, but this one is open already.
    else if (list.isPeeking) document.querySelector<HTMLElement>('.peek textarea')?.focus();
    else list.setPeeking(true);
  }

  function hintText(): string {
    if (parsed.type === 'dispatch') {
      if (box.profiles.some(({ name, installed }) => name === request.agent && !installed))
        return `${request.agent} is not installed`;
      const place = [request.repo, request.cwd].filter(Boolean).join('/') || 'the home folder';
      if (!request.repo && !request.cwd && mayRunElsewhere(request.on))
        return 'Another machine needs a repository, or a folder in the options';
      return describeRequest({ ...request, repo: undefined }, { place });
    }
    if (parsed.type === 'session') return 'Enter peeks at this session · the button dispatches';
    if (archiveFilterIn(parsed) !== undefined) return 'Enter opens the archive · Esc clears';
    if (box.found) return `${box.found.length} found · Enter peeks · Esc clears`;
    return '@ names · / skills · s: filters · ? keys';
  }

  return (
    <div className={box.machines.length > 0 ? 'dispatch-box has-machines' : 'dispatch-box'}>
      <ErrorMessage error={box.error} />
      <UnsentList isListed={(row) => !list.isPeeking || row.box !== list.session?.id} showsSessionNames />
      <MessageBox
        label="Task for a new agent, or a filter"
        placeholder={isPhone() ? 'Describe a new task…' : 'Describe a task for a new agent…'}
        text={box.text}
        setText={box.setText}
        complete={box.complete}
        uploads={uploads}
        isMain={!list.isPeeking}
        isFilter={box.found !== undefined}
        onSubmit={box.found ? openResult : dispatch}
      >
        <DispatchTools
          box={box}
          options={options}
          dialogs={dialogs}
          onAdopted={(session) => announce('Adopted', session)}
        />
        <span className="message-hint truncated">{hintText()}</span>
        <AttachButton uploads={uploads} />
        <SendButton label="Dispatch" isDisabled={!canDispatch} onPress={() => dispatch(false)} />
      </MessageBox>
    </div>
  );
}
