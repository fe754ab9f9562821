import { displayUrl } from '../../core/download.ts';
import type { LaunchPlan, ProcessPlan, SetupStep } from '../../model/launch/plan.ts';
import { withThisInstallation } from '../../model/launch/this-installation.ts';
import { renderTemplate, type Template } from '../../model/template.ts';
import { bundleFolder } from '../../runtime/setup/bundle.ts';
import { installCommand } from '../../runtime/setup/cargo.ts';
import { cloneFolder } from '../../runtime/setup/clone.ts';
import { buildCommand, buildFolder } from '../../runtime/setup/docker.ts';
import type { Revision } from '../../runtime/setup/git.ts';
import { lockfileOf } from '../../runtime/setup/own-package.ts';

type Render = (template: Template) => string;
type Step = [verb: string, detail: string];

/** What `run` would do, a step a line. `spell` gives the text for an input that the plan still refers to. */
export function describeSteps(
  plan: LaunchPlan,
  spell: (input: string) => string,
  locator: readonly string[],
): string[] {
  const render: Render = (template) => renderTemplate(template, spell);
  const steps: Step[] =
    plan.kind === 'remote'
      ? [
          ...Object.entries(plan.headers).map(([name, value]): Step => ['header', `${name}: ${render(value)}`]),
          ['bridge', `${render(plan.url)} (${plan.transport})`],
        ]
      : [...plan.setup.flatMap((step) => setupSteps(step, render)), ...startSteps(plan, render, locator)];
  return steps.map(([verb, detail]) => `${verb.padEnd(8)} ${detail}`);
}

function setupSteps(step: SetupStep, render: Render): Step[] {
  const clone = ({ repository, ref }: Revision, folder: string): Step => [
    'clone',
    `${repository}${ref === undefined ? '' : ` at ${ref}`} into ${folder}`,
  ];
  switch (step.type) {
    case 'clone':
      return [clone(step, cloneFolder(step))];
    case 'build-image':
      return [clone(step, buildFolder(step)), ['build', commandLine(buildCommand(step))]];
    case 'create-network':
      return [['network', `${commandLine(['docker', 'network', 'create', step.name])} (unless it exists)`]];
    case 'npm-install':
      return [['install', `the packages of ${step.folder} from ${lockfileOf(step)} (unless they are installed)`]];
    case 'cargo-install':
      return [['install', commandLine(installCommand({ ...step, args: step.args.map(render) }))]];
    case 'unpack-bundle':
      return [
        ['download', displayUrl(step.url)],
        ['verify', `SHA-256 ${step.sha256}`],
        ['unpack', `into ${bundleFolder(step)}`],
      ];
  }
}

function startSteps(plan: ProcessPlan, render: Render, locator: readonly string[]): Step[] {
  const steps = Object.entries(plan.env).map(([name, value]): Step => ['env', `${name}=${render(value)}`]);
  if (plan.cwd) steps.push(['folder', render(plan.cwd)]);
  const args = plan.args.map(render);
  if (plan.command) {
    const launch = withThisInstallation({ command: render(plan.command), args, env: {} }, locator);
    steps.push(['start', commandLine([launch.command, ...launch.args])]);
  } else {
    const file = plan.setup.some(({ type }) => type === 'clone') ? 'metadata.json or the README' : 'manifest.json';
    const parts = ['<command>', commandLine(plan.runtimeArgs.map(render)), '<arguments>', commandLine(args)];
    steps.push(['start', `${parts.filter(Boolean).join(' ')} (from ${file})`]);
  }
  if (plan.serves) steps.push(['bridge', `${render(plan.serves.url)} (${plan.serves.transport})`]);
  return steps;
}

/** Quoted only to show where each argument ends. No shell reads it. */
function commandLine(words: readonly string[]): string {
  return words.map((word) => (/^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`)).join(' ');
}
