import type { Document, Finding, Place } from '../../documents/finding.ts';
import { finding, isBlocking } from '../../documents/finding.ts';
import { mcpServers } from '../../formats/mcp-servers/format.ts';
import { read } from '../../formats/mcp-servers/read.ts';
import { sectionsOf } from '../../formats/mcp-servers/sections.ts';
import { isBoundByName } from '../../formats/mcp-servers/switches.ts';
import type { Entry } from '../../model/registry.ts';
import { toServerId } from '../../model/server-id.ts';
import { formatRules } from '../../rules/outside-formats.ts';
import { readGivenFiles } from '../../workspace/given-files.ts';

/** A server in a client's file, read as `import` reads it. Its entry may hold credentials. */
export interface FoundServer {
  name: string;
  place: Place;
  entry: Entry;
  isOff: boolean;
  /** Settings outside its entry switch it or its tools off by this name. */
  isBoundByName: boolean;
}

/** `problems` keep some of the file from being read. A file of other settings is one only if it `mustHaveServers`. */
export function readClientFile(path: string, mustHaveServers = false): { servers: FoundServer[]; problems: Finding[] } {
  const [file] = readGivenFiles([path], mcpServers.name);
  if (!file || isBlank(file.document, file.findings)) return { servers: [], problems: [] };
  const { document } = file;
  const problems = file.findings.filter(isBlocking);
  if (document.value === undefined) return { servers: [], problems };
  if (sectionsOf(document).length === 0) {
    const isOther = mustHaveServers && JSON.stringify(document.value) !== '{}';
    const message = "there are no servers in it, in any client's form";
    return {
      servers: [],
      problems: isOther ? [finding(formatRules.unknownFormat, { document, path: [] }, message)] : problems,
    };
  }

  const { foreignServers, findings } = read(document);
  const servers = (foreignServers ?? []).map(({ label: name, place, translate }) => {
    const { server, isOff = false } = translate(toServerId(name));
    return { name, place, entry: server.value, isOff, isBoundByName: isBoundByName(place, name) };
  });
  // Only a section that holds no servers by name can hide one.
  const hiding = findings.filter(
    (found) => isBlocking(found) && sectionsOf(document).some((one) => String(one.path) === String(found.place.path)),
  );
  return { servers, problems: [...problems, ...hiding] };
}

/** Clients create their file empty. */
function isBlank({ text }: Document, findings: readonly Finding[]): boolean {
  return text.trim() === '' && findings.every(({ rule }) => rule.id === 'syntax');
}
