import fastq from 'fastq';

/** The work had no turn in time, and was not begun. */
export class Overloaded extends Error {
  static readonly CODE = 'OVERLOADED';
  /** The ORM wraps errors in its own, and keeps their code. */
  readonly code = Overloaded.CODE;
}

/** Whether whoever asked for some work has hung up. */
export type HasGone = () => boolean;

type Leave = () => void;

interface Limits {
  /** How many may be in it at once. */
  width: number;
  /** Left out, any number may wait, for any time. */
  mostWaiting?: number;
  patienceMs?: number;
}

/** Lets so many pieces of work in at once, in the order that they came. */
export class Lane {
  private readonly queue: fastq.queue<(leave: Leave) => void>;
  private waiting = 0;

  constructor(
    private readonly limits: Limits,
    onIdle?: () => void,
  ) {
    this.queue = fastq((admit: (leave: Leave) => void, done) => admit(() => done(null)), limits.width);
    if (onIdle) this.queue.drain = onIdle;
  }

  /** Gives the way to leave, to be called once. Someone who has hung up while waiting is not let in. */
  enter(hasGone?: HasGone): Promise<Leave> {
    const { width, mostWaiting = Infinity, patienceMs } = this.limits;
    return new Promise((resolve, reject) => {
      if (this.queue.running() < width) return this.queue.push(resolve);
      if (this.waiting >= mostWaiting) return reject(new Overloaded());
      let waits = true;
      const refuse = () => {
        stopWaiting();
        reject(new Overloaded());
      };
      const timer = patienceMs === undefined ? undefined : setTimeout(refuse, patienceMs);
      const stopWaiting = () => {
        waits = false;
        this.waiting--;
        clearTimeout(timer);
      };
      this.waiting++;
      this.queue.push((leave) => {
        if (waits && hasGone?.()) refuse();
        if (!waits) return queueMicrotask(leave);
        stopWaiting();
        resolve(leave);
      });
    });
  }

  async run<Result>(work: () => Promise<Result>, hasGone?: HasGone): Promise<Result> {
    const leave = await this.enter(hasGone);
    try {
      return await work();
    } finally {
      leave();
    }
  }
}

/** A lane for each caller, kept only while it is in use. */
export function lanePerCaller(limits: Limits): (callerId: string) => Lane {
  const lanes = new Map<string, Lane>();
  return (callerId) => {
    const lane = lanes.get(callerId) ?? new Lane(limits, () => lanes.delete(callerId));
    lanes.set(callerId, lane);
    return lane;
  };
}
