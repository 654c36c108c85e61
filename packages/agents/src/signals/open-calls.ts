import { isDeepStrictEqual } from 'node:util';
import type { Request } from '../adapter-api/request.ts';
import type { Hook } from './hook-payload.ts';

/** A tool call that a hook has announced, and that a dialog may be about. */
export interface OpenCall {
  /** The number of the hook's event. */
  event: number;
  /** Such as `Bash: make`. */
  text: string;
  request: Request | undefined;
  subagent: Hook['subagent'];
}

const MAX_CALLS = 20;

/**
 * The calls that may be waiting for a person. Agents announce parallel calls all at once, and ask about them in any
 * order, so the latest hook need not be about the dialog on screen.
 */
export class OpenCalls {
  all: OpenCall[] = [];
  /** The number of the last hook that asked for a person. It is undefined if a tool call has been announced since. */
  lastAsk: number | undefined;

  /** `lastInput` is the number of the event for the last key that anyone pressed. */
  applyHook({ moment, tool, text, request, subagent }: Hook, event: number, lastInput: number): void {
    // Subagents work side by side, so a hook says nothing of what the others are waiting for.
    const isOthers = (call: OpenCall) => call.subagent !== subagent;
    if (moment === 'tool-end') this.all = this.all.filter((call) => isOthers(call) || call.text !== text);
    // No hook reports a denial. But when the agent goes on after a key, it has had its answers to the earlier calls.
    if (moment === 'tool' || moment === 'prompt') {
      this.all = this.all.filter((call) => call.event > lastInput || (moment === 'tool' && isOthers(call)));
      this.lastAsk = undefined;
    }
    if (moment === 'ask') this.lastAsk = event;
    if (moment === 'tool-end' || (!tool && !request)) return;

    const description = (tool && text) || (request && 'path' in request ? `Edit: ${request.path}` : 'A request');
    // A call is announced twice: when it is made, and again with more detail when it needs permission.
    const twin = this.all.findLast(
      (call) =>
        moment === 'ask' &&
        !isOthers(call) &&
        call.text === description &&
        (!call.request || isDeepStrictEqual(call.request, request)),
    );
    const call = { event: twin?.event ?? event, text: description, request, subagent };
    this.all = [...this.all.filter((other) => other !== twin), call].slice(-MAX_CALLS);
  }
}
