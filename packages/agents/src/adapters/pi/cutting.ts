// A transcript is a tree of records, and pi resumes the branch that the last record is on.

import { basename, dirname, join } from 'node:path';
import { type Cutting, fieldsOf, parseTime, withValues } from '../../adapter-api/cutting.ts';

export const cutting: Cutting = {
  timeOf: ({ timestamp }) => parseTime(timestamp),
  boundaryOf({ type, message }) {
    const { role } = fieldsOf(message);
    if (role === 'user' || role === 'bashExecution' || type === 'custom_message') return 'prompt';
    return type === 'compaction' || type === 'branch_summary' ? 'revision' : undefined;
  },
  copyRecord: (record, { id, newFolder }) =>
    record.type === 'session' ? withValues(record, { id, cwd: newFolder }) : record,
  pathOf: (sourcePath, { id }) => join(dirname(sourcePath), `${basename(sourcePath).split('_')[0]}_${id}.jsonl`),
};
