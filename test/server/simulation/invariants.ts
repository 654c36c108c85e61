// What must be true once a scenario has come to rest. Each function yields a sentence for each thing that is wrong.

import type { Request, Scenario } from './scenario.ts';

const mayHaveHappened = ({ outcome }: Request) => outcome !== 'refused';

const requestsFor = ({ requests }: Scenario, id: string, ...kinds: Request['kind'][]) =>
  requests.filter(({ sessionId, kind }) => sessionId === id && kinds.includes(kind));

const programsOf = ({ machine }: Scenario, id: string) => machine.holdersOf(id).map(({ program }) => program);

const promptsOf = (scenario: Scenario, id: string) => programsOf(scenario, id).flatMap(({ prompts }) => prompts);

/** Whether a stop or a removal may have taken effect after this request began. */
const isOvertaken = (scenario: Scenario, { sessionId, begin }: Request) =>
  requestsFor(scenario, sessionId, 'stop', 'remove').some(({ outcome, end }) => outcome === 'cut off' || end > begin);

/** No agent gets a text twice, out of order, or that was not meant for it. No dialog gets two keys, or a key that nobody pressed. */
export function* nothingIsDoubled(scenario: Scenario) {
  for (const id of scenario.machine.sessions.keys()) {
    const sent = requestsFor(scenario, id, 'dispatch', 'send').map(({ text }) => text);
    const received = promptsOf(scenario, id).filter((prompt) => !prompt.startsWith('[Message from roam]'));
    const expected = sent.filter((text) => received.includes(text));
    if (received.join() !== expected.join()) yield `${id} was sent ${sent}, and got ${received}.`;

    const dialogs = programsOf(scenario, id).flatMap(({ dialogKeys }, run) =>
      dialogKeys.map(({ dialog }) => `${run} ${dialog}`),
    );
    if (new Set(dialogs).size < dialogs.length) yield `A dialog of ${id} got more than one key.`;
    if (dialogs.length > requestsFor(scenario, id, 'answer').length) yield `A dialog of ${id} got a stray key.`;
  }
}

/** Every message that the server acknowledged has a receipt, and that receipt is true. */
export function* nothingIsLost(scenario: Scenario) {
  const { agents, inbox } = scenario.server.services;
  for (const request of scenario.requests.filter(({ text, sessionId }) => text && sessionId)) {
    const { sessionId, text, outcome } = request;
    const agent = agents.get(sessionId);
    if (!agent) {
      if (!requestsFor(scenario, sessionId, 'remove').some(mayHaveHappened)) yield `${sessionId} has vanished.`;
      continue;
    }
    const status = inbox.first(agent, (message) => message.text === text)?.status;
    const hasArrived = promptsOf(scenario, sessionId).includes(text);
    // If the agent ends while a message is being typed, roam cannot know whether it arrived, and says so.
    const mayBeUnconfirmed = scenario.rebootCount > 0 || isOvertaken(scenario, request);
    if (!status && outcome === 'done') yield `"${text}" was acknowledged, and has no receipt.`;
    else if (status === 'unconfirmed' ? !mayBeUnconfirmed : hasArrived !== (status === 'accepted'))
      yield `"${text}" is ${status}, and it has ${hasArrived ? '' : 'not '}arrived.`;
    // Only a later stop may hold a message back. If the request was cut off, the client's repeat starts the agent.
    else if (status === 'queued' && outcome === 'done' && !isOvertaken(scenario, request))
      yield `"${text}" is still queued.`;
  }
}

/** No request and no agent is still waiting. A stop or a removal that was acknowledged has lasted. */
export function* nothingIsLeftWaiting(scenario: Scenario) {
  const { machine, requests, server } = scenario;
  for (const { kind, begin, outcome, sessionId } of requests) {
    if (outcome === 'pending') yield `The request #${begin} has not ended.`;
    if (outcome !== 'done') continue;
    if (kind === 'remove' && server.services.agents.get(sessionId)) yield `${sessionId} has come back.`;
    const mayBeStarted = requestsFor(scenario, sessionId, 'send', 'respawn').some(({ end }) => end > begin);
    if (kind === 'stop' && !mayBeStarted && machine.runningHolder(sessionId)) yield `${sessionId} runs after a stop.`;
  }
  for (const id of machine.sessions.keys()) {
    const isAlive = server.services.sessions.get(id)?.isAlive ?? false;
    if (isAlive !== Boolean(machine.runningHolder(id))) yield `The server is wrong about whether ${id} runs.`;
  }
  for (const { session } of scenario.agents) {
    const { state, inbox } = server.services.directory.view(session);
    const isResting = ['idle', 'completed', 'failed', 'stopped'].includes(state);
    if (!isResting || (inbox.waiting > 0 && session.isAliveOrDormant))
      yield `${session.id} is still ${state}, with ${JSON.stringify(inbox)}.`;
  }
}
