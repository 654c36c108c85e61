// Background processes and tickets, as the dashboards follow them.

import { KIB } from '@roam/protocol/limits';
import { inListOrder, plainOutput } from '@roam/protocol/process-view';
import type { Stream } from '@roam/protocol/runner';
import { useQuery } from '@tanstack/react-query';
import { useEffect, useMemo, useState } from 'react';
import { useBackend } from './backend.ts';
import { useFollowed } from './use-live-list.ts';

/** No event tells of a port that is opened. */
const PORTS_MS = 3000;
const OUTPUT_MS = 500;

/** A live view has the end of a log, and the file has the rest. */
const VIEW_BYTES = 64 * KIB;

/** With the time, which moves each second. */
export function useProcesses() {
  const { api } = useBackend();
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 1000);
    return () => clearInterval(timer);
  }, []);
  const load = async () => inListOrder(await api('GET /processes', { query: {} }));
  return { ...useFollowed('processes', load, PORTS_MS), now };
}

/** The end of one of a process's logs. `isCut` says that there was more before it. */
export function useOutput(id: string, stream: Stream) {
  const { api } = useBackend();
  const { data, error } = useQuery({
    queryKey: ['output', id, stream],
    queryFn: () => api('GET /processes/:id/output', { params: { id }, query: { stream, limit: VIEW_BYTES } }),
    refetchInterval: ({ state }) => !state.data?.ended && OUTPUT_MS,
    gcTime: 0,
  });
  const printed = data?.text;
  const text = useMemo(() => printed && plainOutput(printed), [printed]);
  return { text, isCut: Boolean(data?.from), error };
}
