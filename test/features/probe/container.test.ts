import { chmodSync } from 'node:fs';
import { delimiter } from 'node:path';
import { expect, test } from 'vitest';
import { loadRegistryCatalog, validate } from '../../../scripts/index.ts';
import { probe, probeAll, SCRIPTED_SERVER, server } from '../../support/probe.ts';
import { makeRegistry, readFile, scratch, writeTree } from '../../support/registry.ts';
import { httpServer } from '../../support/upstream.ts';

/** A stand-in for the docker client, since tests cannot count on an engine. */
function dockerThatFails(failing) {
  const folder = writeTree(scratch(), {
    docker: `#!/bin/sh
echo "$1 $2 $3" >> "$(dirname "$0")/calls"
case "$1" in
  ${failing}) echo "$1 went wrong" >&2; exit 1 ;;
  run) printf c0ffee > "$3"; exec "${process.execPath}" "${SCRIPTED_SERVER}" ;;
esac
`,
  });
  chmodSync(`${folder}/docker`, 0o755);
  return { folder, env: { PATH: folder + delimiter + process.env.PATH } };
}

async function probeImage(failing, image = 'example.com/ledger:1.0') {
  const { folder, env } = dockerThatFails(failing);
  const { by } = await probeAll({ ledger: server({ type: 'image', image }) }, [], env);
  return { ...by.ledger, calls: readFile(folder, 'calls').trim().split(/ *\n/) };
}

test('an image is pulled before the clock starts, and its container is removed afterwards', async () => {
  expect(await probeImage('image')).toMatchObject({
    verdict: 'ok',
    calls: [
      'version',
      'image inspect example.com/ledger:1.0',
      'pull example.com/ledger:1.0',
      expect.stringMatching(/^run --cidfile /),
      'rm --force c0ffee',
    ],
  });
});

test('no engine is skipped, but an image that cannot be pulled fails', async () => {
  const registry = await httpServer((_, response) => response.end('{ "manifests": [] }'));
  const image = `${new URL(registry.origin).host}/ledger:1.0`;
  const [noEngine, noImage] = await Promise.all([probeImage('version', image), probeImage('image|pull', image)]);
  expect(noEngine).toMatchObject({
    verdict: 'skipped',
    detail: expect.stringMatching(/no engine answers\n {2}version went wrong/),
  });
  expect(noImage).toMatchObject({
    verdict: 'crashed',
    detail: expect.stringMatching(/could not pull.*pull went wrong/s),
  });
});

test('a server in a manager file gets a lock and is held to it, and a lock with no server is an error', async () => {
  const { env } = dockerThatFails('none');
  const source = { type: 'registry', image: 'example.com/ledger:1.0' };
  const ledger = { name: 'Ledger', description: 'Reads.', category: 'code', source };
  const root = makeRegistry({}, { 'registry/containers.yaml': { servers: { ledger } } });
  const lock = 'registry/servers/ledger/tools.lock.json';
  expect((await probe(root, ['ledger', '--write'], env)).by.ledger).toMatchObject({ verdict: 'ok', wrote: lock });
  expect(loadRegistryCatalog({ root }).tools.map(({ id }) => id)).toEqual(['ledger.echo']);

  writeTree(root, { [lock]: readFile(root, lock).replace('"echo"', '"shout"') });
  expect((await probe(root, ['ledger'], env)).by.ledger.verdict).toBe('drift');

  writeTree(root, { 'registry/containers.yaml': { servers: { books: ledger } } });
  expect(validate({ root }).diagnostics).toMatchObject([
    { message: 'the folder registry/servers/ledger has no entry' },
  ]);
});
