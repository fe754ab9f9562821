import { existsSync, realpathSync } from 'node:fs';
import { join, posix, relative, sep } from 'node:path';
import { RosterError } from '../../core/errors.ts';
import type { SetupStep } from '../../model/launch/plan.ts';
import { cloneFolder, syncClone } from './clone.ts';
import type { SetupContext } from './context.ts';
import { lastWords, runTool } from './tool.ts';

type BuildStep = Extract<SetupStep, { type: 'build-image' }>;

export function buildFolder(step: BuildStep): string {
  return step.directory ?? cloneFolder(step);
}

export function buildCommand(step: BuildStep): [string, ...string[]] {
  const context = join(buildFolder(step), step.context);
  return ['docker', 'build', '-t', step.image, '-f', join(context, step.dockerfile), context];
}

/** Builds on every start: Docker's own cache makes that quick, and the tag can never be left on some other image. */
export async function buildImage(step: BuildStep, context: SetupContext): Promise<void> {
  const folder = buildFolder(step);
  await syncClone(folder, step, context);
  for (const inner of [step.context, posix.join(step.context, step.dockerfile)]) {
    const path = join(folder, inner);
    if (!existsSync(path))
      throw new RosterError(`${step.repository} has no ${inner}`, 'check "context" and "dockerfile"');
    if (relative(realpathSync(folder), realpathSync(path)).split(sep)[0] === '..') {
      throw new RosterError(`${inner} in ${step.repository} is a link that leaves the clone`);
    }
  }
  context.report(`Building ${step.image}`);
  const built = await runTool(buildCommand(step), context, { showOutput: true });
  if (!built.ok) throw new RosterError(`docker could not build ${step.image}`);
}

export async function ensureNetwork(name: string, context: SetupContext): Promise<void> {
  const exists = async (): Promise<boolean> => (await runTool(['docker', 'network', 'inspect', name], context)).ok;
  if (await exists()) return;
  context.report(`Creating the Docker network ${name}`);
  const created = await runTool(['docker', 'network', 'create', name], context);
  // Servers that share a network often start together, and only one of them can create it.
  if (!created.ok && !(await exists())) {
    throw new RosterError(`docker could not create the network ${name}${lastWords(created)}`);
  }
}
