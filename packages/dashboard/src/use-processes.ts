// Hooks that load the background processes and their output.

import type { Api } from '@roam/client/api';
import { KIB } from '@roam/protocol/limits';
import { sortProcesses, stripTerminalCodes } from '@roam/protocol/process-text';
import type { Stream } from '@roam/protocol/runner';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useMemo, useState } from 'react';
import { useBackend } from './backend.ts';
import { useLiveList } from './use-live-list.ts';

/** The list is polled this often, because no event is sent when a process opens a port. */
const LIST_POLL_MS = 3000;
const OUTPUT_POLL_MS = 500;

/** The live view shows only this much of the end of a log. The rest is in the log file. */
const VIEW_BYTES = 64 * KIB;

/** Returns the background processes, and the current time, which updates every second. */
export function useProcesses() {
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const load = async (api: Api) => sortProcesses(await api('GET /processes', { query: {} }));
  return { ...useLiveList('processes', load, LIST_POLL_MS), now };
}

/** Returns the end of a process's stdout or stderr. `isTruncated` is true if the log has more before that. */
export function useOutput(id: string, stream: Stream) {
  const { api } = useBackend();
  const { data, error } = useQuery({
    queryKey: ['output', id, stream],
    queryFn: () => api('GET /processes/:id/output', { params: { id }, query: { stream, limit: VIEW_BYTES } }),
    refetchInterval: ({ state }) => !state.data?.ended && OUTPUT_POLL_MS,
    gcTime: 0,
  });
  const printed = data?.text;
  const text = useMemo(() => printed && stripTerminalCodes(printed), [printed]);
  return { text, isTruncated: Boolean(data?.from), error };
}
