import { mapValues } from '../core/json.ts';
import { type Launcher, wordsAround } from '../model/launch/this-tool.ts';
import { renderTemplate, type Template } from '../model/template.ts';
import type { LocalServer } from './client.ts';

/** This tool as a client's server, with these arguments. It gets `variables` by reference, and any others from `envFile`. */
export function launcherServer(
  launcher: Launcher,
  server: Omit<LocalServer, 'command'>,
  variables: readonly string[],
  envFile?: string,
): LocalServer {
  const literal = (text: string): Template => [text];
  const envFileArgs = envFile ? ['--env-file', envFile] : [];
  const knownText = server.args.map((arg) => renderTemplate(arg, () => ''));
  const { command, before, after } = wordsAround(launcher, [...knownText, ...envFileArgs]);
  const references = variables.map((input): [string, Template] => [input, [{ input }]]);
  return {
    ...server,
    command: literal(command),
    args: [...before.map(literal), ...server.args, ...after.map(literal), ...envFileArgs.map(literal)],
    env: { ...Object.fromEntries(references), ...mapValues(launcher.env ?? {}, literal), ...server.env },
  };
}
