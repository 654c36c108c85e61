// A cut of a forked conversation keeps its `history_base`, and so goes on reading the turns before the fork from there.

import { type Cutting, fieldsOf, parseTime, withValues } from '../../adapter-api/cutting.ts';

export const cutting: Cutting = {
  timeOf: ({ timestamp }) => parseTime(timestamp),
  boundaryOf({ type, payload }) {
    const event = type === 'event_msg' && fieldsOf(payload).type;
    // A compaction is a task too, or a part of one.
    if (event === 'task_started') return 'prompt';
    return event === 'thread_rolled_back' ? 'revision' : undefined;
  },
  copyRecord(record, { sourceId, id, newFolder }) {
    const payload = fieldsOf(record.payload);
    // The roots are the folders that the sandbox lets the agent write to.
    const folders = { cwd: newFolder, runtime_workspace_roots: newFolder && [newFolder] };
    if (record.type === 'session_meta')
      return { ...record, payload: withValues(payload, { id, session_id: id, ...folders }) };
    if (payload.thread_id !== sourceId) return record;
    const settings = withValues(fieldsOf(payload.thread_settings), folders);
    return { ...record, payload: withValues(payload, { thread_id: id, thread_settings: settings }) };
  },
  pathOf: (sourcePath, { id }) => sourcePath.replace(/[\da-f-]{36}(_[\da-f-]{36})?\.jsonl$/, `${id}.jsonl`),
};
