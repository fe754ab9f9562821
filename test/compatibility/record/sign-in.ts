// A step of `npm run record-release`, not part of `npm test`.
import { expect, test } from 'vitest';
import { withGateway } from '../../../scripts/dev/record-release/gateway.ts';
import { browse, protectedUpstream } from '../../support/issuer.ts';
import { writeTree } from '../../support/registry.ts';
import { serveCatalog } from '../wiki.ts';

test('the release signs in to the wiki, and remembers that it is enabled', async () => {
  const trial = JSON.parse(process.env.RECORD_TRIAL);
  const wiki = await protectedUpstream();
  const catalog = await serveCatalog(trial.root, wiki.url);
  await withGateway(trial, ['--catalog', catalog, '--remember'], async (client) => {
    const enabled = await client.callTool({ name: 'enable_remote_mcp_server', arguments: { id: 'wiki', wait: true } });
    await browse(enabled.structuredContent.sign_in_url);
    expect((await client.callTool({ name: 'wiki_echo', arguments: {} })).content[0].text).toBe('ran echo');
  });
  writeTree(trial.folder, { 'addresses.json': { catalog, wiki: wiki.url, issuer: wiki.issuer.origin } });
});
