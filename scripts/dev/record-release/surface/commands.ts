import { roster, type Trial } from '../checkout.ts';

/** The items under a heading of `--help`, each on one line. */
function itemsUnder(heading: string, help: string): string[] {
  const section = help.split('\n\n').find((block) => block.startsWith(`${heading}:\n`)) ?? '';
  const [, ...items] = section.split(/\n {2}(?=\S)/);
  return items.map((item) => item.replace(/\n +/g, ' '));
}

function flagLines(command: string, item: string): string[] {
  const [term = ''] = item.split('  ');
  const names = term.match(/(?<=^|, )--?[\w-]+/g) ?? [];
  const [, choices = '', fallback] = /\(choices: (.*?)(?:, default: (".*?"))?\)/.exec(item) ?? [];
  const facts = (choices.match(/".*?"/g) ?? []).map((choice) => `accepts ${choice}`);
  if (fallback) facts.push(`defaults to ${fallback}`);
  if (/[<[]/.test(term)) facts.push('takes a value');
  if (!term.includes('<')) facts.push('needs no value');
  return names.flatMap((name) => facts.map((fact) => `${command} ${name} ${fact}`));
}

/** An argument is known by its place, since users never type its name. */
function argumentLines(command: string, help: string): string[] {
  const [usage = ''] = help.split('\n');
  const words = usage.replace('[options]', '').match(/[<[].*?[>\]]/g) ?? [];
  const lines = words.flatMap((word, index) => {
    const argument = `${command} argument ${index + 1}`;
    return word.includes('...') ? [argument, `${argument} repeats`] : [argument];
  });
  return usage.includes('<') ? lines : [...lines, `${command} needs no argument`];
}

function helpLines(command: string, help: string): string[] {
  const flags = itemsUnder('Options', help).flatMap((item) => flagLines(command, item));
  return [command, ...argumentLines(command, help), ...flags];
}

/** Commands, arguments, flags and choices, as `--help` gives them. With `only`, other commands are not asked. */
export async function observeCommands(trial: Trial, only?: readonly string[]): Promise<string[]> {
  const overview = await roster(trial, ['--help']);
  const lines = helpLines('mcp-roster', overview);
  // Commands stand under one heading, or under several.
  const headings = (overview.match(/^\S.*(?=:$)/gm) ?? []).filter((text) => !['Options', 'Examples'].includes(text));
  for (const item of headings.flatMap((heading) => itemsUnder(heading, overview))) {
    const [name = ''] = item.split(' ');
    if (name === 'help') lines.push(name);
    else if (!only || only.includes(name)) lines.push(...helpLines(name, await roster(trial, [name, '--help'])));
  }
  return lines;
}
