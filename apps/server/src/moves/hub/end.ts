import { errorCode, RoamError } from '@roam/protocol/errors';
import { LOCAL_MACHINE } from '@roam/protocol/machine-text';
import type { MoveStep } from '@roam/protocol/move-steps';
import type { RequestOf, ResponseOf } from '@roam/protocol/operations';
import type { Input } from '../../machines/machine-client.ts';
import type { Machines, Target } from '../../machines/machines.ts';
import type { Clock } from '../../platform/clock.ts';
import type { MoveRecord } from '../../platform/database/records/move.ts';
import type { Steps } from './steps.ts';

const RETRY_MS = 250;
/** No step keeps a request this long, so its connection must be dead. */
const REQUEST_TIMEOUT_MS = 60_000;

export interface EndDeps {
  machines: Machines;
  steps: Steps;
  clock: Clock;
}

interface Patience {
  /** How long the machine may stay unreachable. */
  ms: number;
  signal?: AbortSignal;
}

export const FOR_EVER: Patience = { ms: Number.POSITIVE_INFINITY };

type Finished<Name extends MoveStep> = Exclude<ResponseOf<Name, never>, { status: 'pending' }>;

const isLostConnection = (error: unknown) =>
  ['machine-unreachable', 'maybe-done', 'rate-limited'].includes(`${errorCode(error)}`) ||
  (error as Error).name === 'TimeoutError';

/** The source or the target of one move, as its hub sees it. */
export class End {
  readonly name: string;
  private readonly machineId: string | null;
  private readonly moveId: string;
  private readonly deps: EndDeps;

  constructor({ id, name }: MoveRecord['from'], moveId: string, deps: EndDeps) {
    this.name = name;
    this.machineId = id;
    this.moveId = moveId;
    this.deps = deps;
  }

  /** Undefined once the machine has been removed. */
  get machine(): Target | undefined {
    return this.machineId === null ? LOCAL_MACHINE : this.deps.machines.get(this.machineId);
  }

  get isReachable(): boolean {
    return this.machine === LOCAL_MACHINE || this.machine?.isReachable === true;
  }

  /** Asks until the step is done. Every step can be repeated, so a lost connection only means asking again. */
  async take<Name extends MoveStep>(
    name: Name,
    input: Omit<RequestOf<Name>, 'params'>,
    { ms, signal }: Patience,
  ): Promise<Finished<Name>> {
    const { clock } = this.deps;
    for (let answeredAt = clock.monotonic(); ; ) {
      signal?.throwIfAborted();
      try {
        const result: object = await clock.unlessStopped(
          this.askOnce(name, { ...input, params: { id: this.moveId } } as RequestOf<Name>, signal),
        );
        if (!('status' in result && result.status === 'pending')) return result as Finished<Name>;
        answeredAt = clock.monotonic();
        // A machine that answers at once must not keep the hub busy.
        await clock.sleep(RETRY_MS / 10);
      } catch (error) {
        if (!isLostConnection(error)) throw error;
        if (clock.monotonic() - answeredAt >= ms)
          throw new RoamError(
            'machine-unreachable',
            `The machine "${this.name}" has stopped answering.`,
            'Try again when it is back.',
          );
        await clock.sleep(RETRY_MS);
      }
    }
  }

  private askOnce<Name extends MoveStep>(
    name: Name,
    request: RequestOf<Name>,
    signal: AbortSignal | undefined,
  ): Promise<object> {
    const { machine } = this;
    if (!machine)
      throw new RoamError('unknown-machine', `The machine "${this.name}" was removed.`, 'Choose another machine.');
    if (machine === LOCAL_MACHINE) return this.deps.steps[name](request, undefined);
    const limited = AbortSignal.any([AbortSignal.timeout(REQUEST_TIMEOUT_MS), ...(signal ? [signal] : [])]);
    return machine.call(name, { ...(request as object), signal: limited } as Input<Name>) as Promise<object>;
  }
}
