// The API operations that add machines to a hub, and those that a hub calls on its machines.

import * as z from 'zod';
import * as machines from './machines.ts';
import { emptyResponse, type Operation } from './operation.ts';

export const machineParams = z.object({ name: z.string().describe("A machine's name") });

const token = z.string().max(2000);

export const machineOperations = {
  'GET /machines': {
    summary: 'List this server and its machines',
    scope: 'here',
    response: z.array(machines.machineSchema),
  },
  'POST /machines': {
    summary: 'Add a machine that this server can reach',
    scope: 'here',
    body: machines.newMachineSchema,
    response: machines.machineSchema,
  },
  'DELETE /machines/:name': {
    summary: 'Forget a machine and cut it off; its sessions keep running',
    scope: 'here',
    params: machineParams,
    response: machines.machineSchema.extend({
      notes: z.array(z.string()).describe('What is left to do, such as messages that never reached it'),
    }),
  },
  'POST /join-tokens': {
    summary: 'Create a link with which machines can join this server',
    scope: 'here',
    body: machines.newJoinTokenSchema,
    response: machines.joinTokenSchema,
  },
  'POST /joins': {
    summary: "Exchange a join link's secret for a machine's token, with which it can dial in and do nothing else",
    scope: 'here',
    isPublic: true,
    body: z.object({
      secret: z.string().max(200).describe('The part of the link after the #'),
      name: machines.machineName,
      serverId: machines.machineStatusSchema.shape.id,
      hubToken: token.describe('The token with which the hub will act as the owner of the machine'),
    }),
    response: z.object({ name: machines.machineName, token }),
  },

  'GET /hub': {
    summary: 'Show the hub that this server has joined',
    scope: 'here',
    response: z.object({ hub: machines.joinedHubSchema.nullable() }),
  },
  'POST /hub': {
    summary: 'Join a hub, which can then do everything that the owner can',
    scope: 'here',
    body: z.object({ link: z.string().max(2000), name: machines.machineName.optional() }),
    response: machines.joinedHubSchema,
  },
  'DELETE /hub': { summary: 'Leave the hub', scope: 'here', response: machines.joinedHubSchema },

  'POST /hub/check-in': {
    summary: 'Declare that the calling device is a hub, and name the devices that it has revoked',
    scope: 'here',
    body: z.object({ revokedDevices: z.array(z.string().max(100)).max(1000) }),
    response: emptyResponse,
  },
  'GET /hub/status': {
    summary: 'Tell a hub how much room this server has',
    scope: 'here',
    isForHub: true,
    query: z.object({ agent: z.string().optional().describe('Also check that this profile could start') }),
    response: machines.machineStatusSchema,
  },
} as const satisfies Record<string, Operation>;
