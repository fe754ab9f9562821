import { UsageError } from '../../core/errors.ts';
import { own } from '../../core/json.ts';
import { didYouMean } from '../../core/suggest.ts';
import { someOf } from '../../core/words.ts';
import { toDiagnostics } from '../../documents/diagnostic.ts';
import { readDocument } from '../../documents/document.ts';
import { type Document, type Finding, isBlocking } from '../../documents/finding.ts';
import { ValidationError } from '../../documents/validation-error.ts';
import { readMetadata } from '../../formats/mcp-servers/read.ts';
import type { Command } from '../../runtime/process/start.ts';
import { isCredential } from '../../secrets/names.ts';

interface Resolved {
  command: string;
  args: string[];
  env?: Record<string, string>;
  port: number;
  install_path: string;
}

/** Only those of its format. The registry's rules would refuse the credentials that this private file may hold. */
function faultsOf(document: Document): Finding[] {
  const { foreignServers = [], findings } = readMetadata(document);
  return [...findings, ...foreignServers.flatMap((server) => server.translate('server').findings)];
}

/** The command of a server in the output of `resolve`, and the credentials that the file holds for it. */
export function resolvedLaunch(file: string, name: string): { launch: Command; secrets: string[] } {
  const { document, findings } = readDocument(file, file, { syntax: 'json' });
  const errors = findings.length > 0 ? findings : faultsOf(document).filter(isBlocking);
  if (errors.length > 0) throw new ValidationError(file, toDiagnostics(errors));
  const { mcpServers: servers = {} } = document.value as { mcpServers?: Record<string, Resolved> };
  const server = own(servers, name);
  if (!server) {
    const names = Object.keys(servers);
    throw new UsageError(
      `${file} has no server "${name}"`,
      didYouMean(name, names) ?? `it has ${someOf(names) || 'none'}`,
    );
  }
  const { command, args, env = {}, port, install_path: cwd } = server;
  const secrets = Object.entries(env).flatMap(([key, value]) => (isCredential(key, value) ? [value] : []));
  return { launch: { command, args, cwd, env: { ...process.env, ...env, PORT: String(port) } }, secrets };
}
