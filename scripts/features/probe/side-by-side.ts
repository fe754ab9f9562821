import { setMaxListeners } from 'node:events';
import pLimit from 'p-limit';
import { RosterError } from '../../core/errors.ts';
import { type Interruption, interruptibly } from '../../runtime/process/interruption.ts';
import { type ProbeOptions, probeServer } from './probe-server.ts';
import type { ProbeProgress } from './progress.ts';
import type { ProbeResult } from './result.ts';
import type { ProbeSubject } from './subject.ts';
import { writeLock } from './workspace.ts';

/** Probes `jobs` servers at a time, and writes the locks that the options ask for. */
export function probeSideBySide(
  subjects: readonly ProbeSubject[],
  options: Omit<ProbeOptions, 'signal'> & { jobs: number },
  report: ProbeProgress,
): Promise<ProbeResult[] | Interruption> {
  const limit = pLimit(options.jobs);
  const probeAll = async (signal: AbortSignal): Promise<ProbeResult[]> => {
    setMaxListeners(0, signal);
    const probes = subjects.map((subject) =>
      limit(async () => {
        signal.throwIfAborted();
        report.begin(subject);
        const result = await probeAndLock(subject, { ...options, signal });
        report.end(subject, result);
        return result;
      }),
    );
    // After an interruption, each still has its processes to stop.
    await Promise.allSettled(probes);
    return Promise.all(probes);
  };
  return interruptibly(probeAll).finally(() => report.clearProgress());
}

async function probeAndLock(subject: ProbeSubject, options: ProbeOptions): Promise<ProbeResult> {
  const { result, lock } = await probeServer(subject, options);
  options.signal.throwIfAborted();
  if (!lock) return result;
  try {
    writeLock(options.root, subject.lockFile, lock);
  } catch (error) {
    if (!(error instanceof RosterError)) throw error;
    return { ...result, verdict: 'unhealthy', detail: error.message };
  }
  const detail = [`wrote ${subject.lockFile}`, result.detail].filter(Boolean).join('\n');
  return { ...result, detail, wrote: subject.lockFile };
}
