import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { RosterError } from '../../core/errors.ts';
import { type Command, type RunningProcess, startProcess } from '../../runtime/process/start.ts';
import type { SetupContext } from '../../runtime/setup/context.ts';
import { lastWords, runTool } from '../../runtime/setup/tool.ts';
import { ProbeFailure } from './target.ts';

const REMOVAL_MS = 15_000;

/** The client is often installed where no engine runs. */
export async function requireDocker(context: SetupContext): Promise<void> {
  const result = await runTool(['docker', 'version'], context);
  if (!result.ok) throw new ProbeFailure('skipped', `Docker is installed, but no engine answers${lastWords(result)}`);
}

export async function pullImage(image: string, context: SetupContext): Promise<void> {
  if ((await runTool(['docker', 'image', 'inspect', image], context)).ok) return;
  const pulled = await runTool(['docker', 'pull', image], context, { showOutput: true });
  if (!pulled.ok) throw new RosterError(`docker could not pull ${image}`);
}

/** A container is no child of `docker run` and outlives it, so stopping also removes it by its id. */
export async function startContainer(launch: Command): Promise<RunningProcess> {
  const folder = mkdtempSync(join(tmpdir(), 'mcp-roster-probe-'));
  const idFile = join(folder, 'container');
  const remove = async (): Promise<void> => {
    const id = existsSync(idFile) ? readFileSync(idFile, 'utf8').trim() : '';
    rmSync(folder, { recursive: true, force: true });
    const context = { env: launch.env, signal: AbortSignal.timeout(REMOVAL_MS), report: () => {} };
    // It fails when the container has ended by itself, which is as good.
    if (id) await runTool(['docker', 'rm', '--force', id], context).catch(() => {});
  };
  const args = launch.args.toSpliced(1, 0, '--cidfile', idFile);
  const running = await startProcess({ ...launch, args }).catch(async (error) => {
    await remove();
    throw error;
  });
  let stopped: Promise<void> | undefined;
  return { ...running, stop: (graceMs) => (stopped ??= running.stop(graceMs).then(remove)) };
}
