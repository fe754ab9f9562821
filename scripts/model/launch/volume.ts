import { formatTemplate, parseTemplate, type Template } from '../template.ts';

export interface Volume {
  host: Template;
  container: Template;
  mode?: 'ro' | 'rw';
}

const HOST_START = /^(\/|~(\/|$)|[A-Za-z]:[\\/])/;
const DRIVE = /^[A-Za-z]:[\\/]/;
const VOLUME_NAME = /^[A-Za-z0-9][\w.-]+$/;

/** Reads HOST:CONTAINER[:ro|rw] from an entry, or says what is wrong with it. */
export function parseVolume(text: string): Volume | { problem: string } {
  return volumeOf(parseTemplate(text));
}

/** The same, for a template that was read from another format's placeholders. */
export function volumeOf(template: Template): Volume | { problem: string } {
  const fields = splitAtColons(template);
  const [host = [], container = [], mode] = fields;
  if (host.length === 0 || container.length === 0 || fields.length > 3) {
    return { problem: 'a volume is HOST:CONTAINER, with :ro or :rw after it if wanted' };
  }
  const [hostStart] = host;
  if (typeof hostStart === 'string' && !HOST_START.test(hostStart) && !VOLUME_NAME.test(hostStart)) {
    return { problem: 'the host side must be an absolute path, ~/…, a named volume or an input' };
  }
  if (typeof container[0] === 'string' && !container[0].startsWith('/')) {
    return { problem: 'the container side must be an absolute path' };
  }
  if (!mode) return { host, container };
  const [access] = mode;
  if (mode.length === 1 && (access === 'ro' || access === 'rw')) return { host, container, mode: access };
  return { problem: 'the mode must be ro or rw' };
}

function splitAtColons(template: Template): Template[] {
  let field: Template = [];
  const fields = [field];
  for (const part of template) {
    if (typeof part !== 'string') {
      field.push(part);
      continue;
    }
    let start = 0;
    // The colon of a Windows drive does not end the host path.
    const from = fields.length === 1 && field.length === 0 && DRIVE.test(part) ? 2 : 0;
    for (let colon = part.indexOf(':', from); colon >= 0; colon = part.indexOf(':', start)) {
      if (colon > start) field.push(part.slice(start, colon));
      field = [];
      fields.push(field);
      start = colon + 1;
    }
    if (start < part.length) field.push(part.slice(start));
  }
  return fields;
}

export function formatVolume({ host, container, mode }: Volume): string {
  return formatTemplate([...host, ':', ...container, mode ? `:${mode}` : '']);
}
