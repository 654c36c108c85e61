// Puts the routes of the API in front of the services.

import { authenticator } from './access/authenticate.ts';
import { Api } from './api/api.ts';
import { auditRefusals } from './api/audit-refusals.ts';
import { createHttpServer } from './api/http-server.ts';
import type { KnownNames } from './api/origin.ts';
import { accessRoutes } from './api/routes/access.ts';
import { agentRoutes } from './api/routes/agents.ts';
import { archiveRoutes } from './api/routes/archive.ts';
import { askRoutes } from './api/routes/asks.ts';
import { attachRoutes } from './api/routes/attach.ts';
import { conversationRoutes } from './api/routes/conversation.ts';
import { diffRoutes } from './api/routes/diff.ts';
import { eventRoutes } from './api/routes/events.ts';
import { historyRoutes } from './api/routes/history.ts';
import { hubRoutes } from './api/routes/hub.ts';
import { inboxRoutes } from './api/routes/inbox.ts';
import { machineRoutes } from './api/routes/machines.ts';
import { mergeRoutes } from './api/routes/merge.ts';
import { moveRoutes } from './api/routes/moves.ts';
import { notificationRoutes } from './api/routes/notifications.ts';
import { processRoutes } from './api/routes/processes.ts';
import { proposalRoutes } from './api/routes/proposals.ts';
import { repoRoutes } from './api/routes/repos.ts';
import { serverRoutes } from './api/routes/server.ts';
import { sessionRoutes } from './api/routes/sessions.ts';
import { sharingRoutes } from './api/routes/sharing.ts';
import { ticketRoutes } from './api/routes/tickets.ts';
import { trashRoutes } from './api/routes/trash.ts';
import { turnRoutes } from './api/routes/turns.ts';
import { worktreeRoutes } from './api/routes/worktrees.ts';
import type { createServices } from './create-services.ts';
import { route } from './hub/routing/router.ts';
import type { ServerLocation } from './ops/address/listen.ts';
import { collectMetrics } from './ops/metrics.ts';
import { reconnectAfterMoveError } from './sessions/errors.ts';

// biome-ignore format: grouped by the folder that does the work
const ROUTES = [
  serverRoutes, historyRoutes, sessionRoutes, attachRoutes, eventRoutes,
  agentRoutes, inboxRoutes, conversationRoutes,
  repoRoutes, worktreeRoutes, archiveRoutes, trashRoutes, diffRoutes, mergeRoutes, turnRoutes,
  processRoutes, ticketRoutes, askRoutes,
  accessRoutes, sharingRoutes, proposalRoutes, notificationRoutes,
  machineRoutes, hubRoutes, moveRoutes,
];

interface ApiOptions {
  names: KnownNames;
  address(): ServerLocation;
  shutDown(restart: boolean): void;
}

/** Builds the API with all of its routes. It does not listen yet. */
export async function createApi(services: ReturnType<typeof createServices>, { names, ...options }: ApiOptions) {
  const { sessions, agents, devices, shares, log } = services;
  const api = new Api(await createHttpServer(log, names), {
    ...services,
    authenticate: authenticator(services),
    onRequestError: auditRefusals(services),
    routeToMachine: (request) => route(services, request),
  });
  devices.on('revoked', (id) => api.revoke(id));
  services.remoteShares.on('revoked', (id) => api.revoke(id));
  shares.on('ended', ({ id }) => api.revoke(id));
  shares.on('moved', ({ id }) => api.revoke(id, reconnectAfterMoveError()));
  sessions.on('changed', (session) => {
    if (!agents.of(session).isTokenValid) api.revoke(session.id);
  });
  const routeDeps = { ...services, ...options, readMetrics: collectMetrics(api, services) };
  for (const addRoutes of ROUTES) addRoutes(api, routeDeps);
  return api;
}
