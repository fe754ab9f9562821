export const MAX_ID_LENGTH = 100;

const WINDOWS_DEVICE = /^(con|prn|aux|nul|com\d|lpt\d)(\.|$)/;

/** Why a name cannot be a server id, if it cannot. */
export function idProblem(id: string): string | undefined {
  if (!/^[a-z0-9][a-z0-9._-]*$/.test(id)) {
    return 'an id has only lower-case letters, digits, ".", "_" and "-", and starts with a letter or digit';
  }
  if (id.length > MAX_ID_LENGTH) return `an id has at most ${MAX_ID_LENGTH} characters`;
  if (WINDOWS_DEVICE.test(id) || id.endsWith('.')) return 'Windows cannot check out a folder of this name';
  return undefined;
}

/** The valid id nearest to any name. */
export function toServerId(name: string): string {
  if (!idProblem(name)) return name;
  const id = name
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .toLowerCase()
    .replace(/[^a-z0-9._-]+/g, '-')
    .replace(/^[._-]+/, '')
    .slice(0, MAX_ID_LENGTH)
    .replace(/[.-]+$/, '');
  // A name in another script leaves nothing, and all such names would get the same id.
  const codes = Array.from(name, (letter) => letter.codePointAt(0)?.toString(36)).join('');
  if (id === '') return toServerId(`server-${codes}`.replace(/-$/, ''));
  return idProblem(id) ? toServerId(`server-${id}`) : id;
}

// No one can own .local, so a name in it never meets a published one.
export const FALLBACK_NAMESPACE = 'local.mcp-roster';

/** A server's name in the official format, and so in the registry API. */
export function officialNameOf(server: { id: string; official_name?: string }, namespace = FALLBACK_NAMESPACE): string {
  return server.official_name ?? `${namespace}/${server.id}`;
}
