import type { Dispatch } from '@roam/protocol/agents';
import type { SavedConversation } from '@roam/protocol/conversation';
import { errorCode } from '@roam/protocol/errors';
import type { Session } from '@roam/protocol/schemas';
import { useQuery } from '@tanstack/react-query';
import { useState } from 'react';
import { useBackend } from './backend.ts';
import { otherMachine } from './machine-choice.ts';

const NOTHING_TO_ADOPT = 'No agent has saved a conversation that roam does not have already.';

/** The state of a dashboard's list of conversations to adopt on a machine. Each word of `filter` must be in a conversation's row. */
export function useAdoption(filter: string, machine?: string) {
  const { api, live, env: ownEnv } = useBackend();
  const on = otherMachine(machine);
  const env = on ? undefined : ownEnv;
  // The conversation that the server has refused because it is open elsewhere. The user may then adopt it anyway.
  const [refusedId, setRefusedId] = useState<string>();
  // The list is loaded afresh each time that it opens, and then stays as it is while the user chooses.
  const { data, error } = useQuery({
    queryKey: ['saved-conversations', on],
    queryFn: () => api('POST /conversations/search', { body: { env, on }, mayTakeLong: true }),
    gcTime: 0,
    staleTime: Number.POSITIVE_INFINITY,
  });
  const words = filter.toLowerCase().split(/\s+/);
  const conversations = data?.conversations.filter(({ title, agent, cwd }) =>
    words.every((word) => `${title} ${agent} ${cwd}`.toLowerCase().includes(word)),
  );

  async function adopt({ id, agent, cwd }: SavedConversation, options: Dispatch): Promise<Session> {
    const body = { ...options, env, on, agent, cwd, resume: id };
    const session = await api('POST /agents', { body, mayTakeLong: true }).catch((failure) => {
      if (errorCode(failure) === 'conversation-open') setRefusedId(id);
      throw failure;
    });
    live.add(session);
    return session;
  }

  const emptyText = data?.conversations.length ? 'Nothing matches. Try fewer letters.' : NOTHING_TO_ADOPT;
  return {
    conversations,
    warnings: data?.warnings ?? [],
    error,
    adopt,
    refusedId,
    emptyText: data ? emptyText : 'Loading…',
  };
}
