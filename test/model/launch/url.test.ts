import { expect, test } from 'vitest';
import { planLaunch } from '../../../scripts/model/launch/plan.ts';
import { formatTemplate } from '../../../scripts/model/template.ts';
import { roster } from '../../support/cli.ts';
import { gateway, remote } from '../../support/gateway.ts';
import { connectThroughRun } from '../../support/launch.ts';
import { probe } from '../../support/probe.ts';
import { makeRegistry, scratch } from '../../support/registry.ts';
import { upstream } from '../../support/upstream.ts';

test.each([
  ['the whole URL', '${V}', 'https://a.example/mcp?x=1&y=2', 'https://a.example/mcp?x=1&y=2'],
  ['the start', '${V}/mcp', 'https://a.example/v1', 'https://a.example/v1/mcp'],
  ['the host', 'https://${V}/mcp', '[::1]:8443', 'https://[::1]:8443/mcp'],
  ['the user', 'https://${V}@a.example/mcp', 'ann@corp/x', 'https://ann%40corp%2Fx@a.example/mcp'],
  ['the path', 'https://a.example/${V}/mcp', 'R&D #1/a?b', 'https://a.example/R&D%20%231/a%3Fb/mcp'],
  ['the path, encoded already', 'https://a.example/${V}', 'a%2Fb 100%', 'https://a.example/a%2Fb%20100%25'],
  ['the query', 'https://a.example/?q=${V}&r=1', 'a+b=c&d/é', 'https://a.example/?q=a%2Bb%3Dc%26d%2F%C3%A9&r=1'],
  ['the query, encoded already', 'https://a.example/?q=${V}', 'R%26D 100%', 'https://a.example/?q=R%26D%20100%25'],
])('a value that is %s', (_, url, value, expected) => {
  const plan = planLaunch({ id: 'wiki', inputs: { V: {} } }, { type: 'remote', url }, { values: { V: value } });
  expect(formatTemplate(plan.url)).toBe(expected);
});

const TEAM = 'R&D #1';
const KEY = 'a+b%41&c';

const connections = {
  run: (root, env) => connectThroughRun(['wiki', '--root', root], env),
  probe: (root, env) => probe(root, ['wiki'], env),
  'the gateway': async (root, env) => (await gateway(['--root', root], { env })).enable('wiki', true),
};

test.each(Object.keys(connections))('%s sends each value whole, and the rest of the query', async (name) => {
  const server = await upstream();
  const url = `${server.url}?team=\${TEAM}&key=\${KEY}&readonly=true`;
  const inputs = { TEAM: {}, KEY: { secret: true } };
  const root = makeRegistry({ wiki: remote(url, { headers: { 'X-Team': '${TEAM}' }, inputs }) });
  await connections[name](root, { TEAM, KEY, ROSTER_HOME: scratch() });
  const [request] = server.requests;
  const query = Object.fromEntries(new URL(request.url, server.origin).searchParams);
  expect(query).toEqual({ team: TEAM, key: KEY, readonly: 'true' });
  expect(request.headers['x-team']).toBe(TEAM);
});

test('config --set writes the value encoded, and the rest of the query', async () => {
  const url = 'https://wiki.example/mcp?team=${TEAM}&readonly=true';
  const root = makeRegistry({ wiki: remote(url, { inputs: { TEAM: {} } }) });
  const config = await roster(['config', 'wiki', '--client', 'cursor', '--set', `TEAM=${TEAM}`, '--root', root]);
  expect(config.json().mcpServers.wiki.url).toBe('https://wiki.example/mcp?team=R%26D%20%231&readonly=true');
});
