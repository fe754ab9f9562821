import yauzl from 'yauzl';
import { messageOf } from '../../core/errors.ts';
import { ENTRY_BYTES } from '../../core/limits.ts';
import { readBytes } from '../../core/text.ts';
import { IndexFault, type Release } from './release.ts';

const REPOSITORY_LABEL = /^(source( code)?|repository|code|github|gitlab)$/i;

/** What a wheel says of itself. It is read in memory, and nothing in it is run. */
export async function readWheel(archive: Buffer): Promise<Pick<Release, 'executables' | 'about'>> {
  const executables: [name: string, file: string][] = [];
  let metadata = '';
  try {
    const zip = await yauzl.fromBufferPromise(archive, { lazyEntries: true });
    for await (const entry of zip.eachEntry()) {
      const text = async (): Promise<string> =>
        String(await readBytes(await zip.openReadStreamPromise(entry), ENTRY_BYTES, entry.fileName));
      const [, script] = /^[^/]+\.data\/scripts\/([^/]+?)(\.exe)?$/.exec(entry.fileName) ?? [];
      const [, record] = /^[^/]+\.dist-info\/([^/]+)$/.exec(entry.fileName) ?? [];
      if (script) executables.push([script, entry.fileName]);
      if (record === 'entry_points.txt') executables.push(...scriptsIn(await text()));
      if (record === 'METADATA') metadata = await text();
    }
  } catch (error) {
    throw new IndexFault('unreachable', `its wheel cannot be read: ${messageOf(error)}`);
  }
  return { executables: Object.fromEntries(executables), about: aboutIn(metadata) };
}

function scriptsIn(entryPoints: string): [string, string][] {
  const section = entryPoints.split(/^\[/m).find((text) => text.startsWith('console_scripts]')) ?? '';
  return Array.from(section.matchAll(/^[ \t]*([\w.-]+)[ \t]*=[ \t]*(\S+)/gm), ([, name = '', to = '']) => [name, to]);
}

/** METADATA has the form of an e-mail: headers, an empty line, and the README. */
function aboutIn(metadata: string): Release['about'] {
  const [headers = ''] = metadata.split(/\r?\n\r?\n/);
  const all = (name: string): string[] =>
    Array.from(headers.matchAll(new RegExp(`^${name}: (.+)`, 'gim')), ([, value = '']) => value.trim());
  const links = all('Project-URL').map((link) => link.split(/,\s*/));
  const linkTo = (label: RegExp): string | undefined => links.find(([name = '']) => label.test(name))?.[1];
  // Older packages paste the licence's whole text here.
  const license = all('License-Expression')[0] ?? all('License').find((text) => /^[\w.+-]+$/.test(text));
  return {
    description: all('Summary')[0],
    repository: linkTo(REPOSITORY_LABEL),
    homepage: linkTo(/^home-?page$/i) ?? all('Home-page')[0],
    license: license === 'UNKNOWN' ? undefined : license,
  };
}
