import type { Api } from '@roam/client/api';
import { linesByChunk } from '@roam/client/streams';
import { useBackend } from '@roam/dashboard/backend';
import { type FilePatch, parsePatch } from '@roam/dashboard/patch';
import { useChanges } from '@roam/dashboard/use-changes';
import { MIB } from '@roam/protocol/limits';
import type { ChangedFile, Scope } from '@roam/protocol/repos';
import type { Session } from '@roam/protocol/schemas';
import { useQuery } from '@tanstack/react-query';

export type ReviewFile = ChangedFile & { patch: FilePatch };

/** A larger file is left out, so that one generated file does not keep the files after it from being shown. */
const MAX_FILE_LENGTH = 2 * MIB;
const MAX_TOTAL_LENGTH = 10 * MIB;

async function readPatch(api: Api, id: string, query: Scope, signal: AbortSignal): Promise<string> {
  const chunks = await api('GET /sessions/:id/diff', { params: { id }, query, signal, mayTakeLong: true });
  let [whole, part] = ['', ''];
  const withPart = () => (part.length > MAX_FILE_LENGTH ? whole : whole + part);
  for await (const lines of linesByChunk(chunks)) {
    for (const line of lines) {
      if (line.startsWith('diff --git ')) [whole, part] = [withPart(), ''];
      if (part.length <= MAX_FILE_LENGTH) part += `${line}\n`;
    }
    if (whole.length > MAX_TOTAL_LENGTH) return whole;
  }
  return withPart();
}

/** Loads a session's changed files with their patches, and loads them again after each turn. */
export function usePatches(session: Session, scope: Scope) {
  const { api } = useBackend();
  const { data: changes, error, version, refetch } = useChanges(session, scope);
  const scopeKey = JSON.stringify(scope);
  const patches = useQuery({
    queryKey: ['patch', scopeKey, session.id, version],
    async queryFn({ signal }): Promise<ReviewFile[]> {
      const patchOf = parsePatch(await readPatch(api, session.id, scope, signal));
      return changes?.files.map((file) => ({ ...file, patch: patchOf(file) })) ?? [];
    },
    enabled: changes !== undefined,
    placeholderData: (previous, query) => (query?.queryKey[1] === scopeKey ? previous : undefined),
    structuralSharing: false,
    gcTime: 0,
  });
  return {
    counts: changes?.counts,
    leftOut: changes?.leftOut,
    files: patches.data,
    error: error ?? patches.error,
    refetch,
  };
}
