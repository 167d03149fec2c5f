// What a check asks of the machine, and whether the machine has room for one more run.
import { availableParallelism, freemem, totalmem } from 'node:os';
import type { Check } from '../config/schema.js';

/** What a run of all of a check's tests has used. */
export interface Load {
  /** Its CPU time, divided by its wall time. */
  readonly cores: number;
  readonly memoryMb: number;
  /** Absent while the run goes on. */
  readonly durationMs?: number;
}

/** A shorter run shows only a runner's start, and is not worth a second copy. */
export const LEAST_MEASURED_MS = 2000;

/** A run that mostly waits still needs a core now and then. */
const LEAST_CORES = 0.5;
/** Helper threads make a run that needs one core seem to need more, so this share of its need is enough. */
const SHARE_IDLE = 1 / 3;
/** A run's peak may be still to come. */
const MEMORY_HEADROOM = 2;

export type Capacity = Pick<Load, 'cores' | 'memoryMb'>;

export function measureCapacity(platform: NodeJS.Platform): Capacity {
  // macOS does not count the memory of its file cache as free.
  const free = platform === 'darwin' ? totalmem() / 2 : freemem();
  const bytes = Math.min(free, process.constrainedMemory() || Infinity);
  return { cores: availableParallelism(), memoryMb: bytes / 2 ** 20 };
}

/** The most that any of these checks needs. Undefined until one of them has been measured. */
export function needOf(
  checks: readonly Check[],
  loads: ReadonlyMap<string, Load>,
): Capacity | undefined {
  const known = checks.flatMap(({ name }) => loads.get(name) ?? []);
  if (known.length === 0) return undefined;
  const memoryOf = ({ name, memory_mb }: Check): number =>
    memory_mb ?? MEMORY_HEADROOM * (loads.get(name)?.memoryMb ?? 0);
  return {
    cores: Math.max(LEAST_CORES, ...known.map(({ cores }) => cores)),
    memoryMb: Math.max(...checks.map(memoryOf)),
  };
}

export function hasRoom(machine: Capacity, running: readonly Capacity[], next: Capacity): boolean {
  const left = (of: keyof Capacity): number =>
    running.reduce((rest, each) => rest - each[of], machine[of]);
  return (
    machine.cores > 1 &&
    left('cores') >= next.cores * SHARE_IDLE &&
    left('memoryMb') >= next.memoryMb
  );
}
