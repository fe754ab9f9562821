import { hasAnyKey, isObject } from '../../core/json.ts';
import { spelling } from '../../core/suggest.ts';
import type { Finding } from '../../documents/finding.ts';
import type { Format } from '../format.ts';
import { hasServerMap, someServerHas } from '../signs.ts';
import { isClientFile, isFlatFile, isGooseFile } from './sections.ts';

// Two names may give one id, which matters only to an import.
const silences = ['duplicate-id'];

export const mcpServers: Format = {
  name: 'mcp-servers',
  schemas: ['mcp-servers'],
  matches(value) {
    if (!isObject(value)) return false;
    if (hasAnyKey(value, 'context_servers', 'mcp') || isGooseFile(value)) return true;
    if (Object.keys(value).some((key) => /^mcpservers?$/.test(spelling(key)))) return true;
    return hasServerMap(value) && (hasAnyKey(value, 'inputs') || someServerHas(value, 'command', 'url'));
  },
  resembles: (value) => hasServerMap(value) || isFlatFile(value),
  matchesName: (name) => /^\.?mcp(_config)?\.json$|^(claude_desktop_config|\.claude)\.json$/.test(name),
  comments: {
    areAllowedIn: isClientFile,
    warning: 'some clients refuse a file with comments',
    hint: 'VS Code, Gemini CLI, Zed and OpenCode allow them',
  },
  reader: { load: async () => (await import('./read.ts')).read, silences, adaptFinding, isPersonal: true },
  writer: { load: async () => (await import('./write.ts')).exportMcpServers, syntax: 'json', unit: 'server' },
};

/** What `resolve` writes. */
export const metadata: Format = {
  name: 'metadata',
  reader: { load: async () => (await import('./read.ts')).readMetadata, silences },
};

/** The rules advise in terms of an entry, but a client's file has no inputs and no "version". */
function adaptFinding(found: Finding): Finding {
  if (found.rule.id === 'literal-secret') return { ...found, hint: 'refer to a variable here instead' };
  if (found.fieldToSet === 'version') return { ...found, hint: 'name an exact version, as in package@1.2.3' };
  return found;
}
