import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkPaths } from '../../scripts/features/validate/check-paths.ts';
import { toValidation } from '../../scripts/workspace/validate.ts';
import { makeRegistry } from '../support/registry.ts';
import { findingsOf } from './support.ts';

const REQUIRED = {
  id: 'rates.find',
  name: 'Find rates',
  description: 'Finds exchange rates.',
  domain: 'finance',
  status: 'active',
  safety_level: 'low',
  auth_required: false,
  mcp_server_path: 'servers/rates',
};
const OPTIONAL = {
  auth_type: null,
  input_schema: 'schemas/rates.json',
  output_schema: null,
  capabilities: ['search'],
  tags: ['money'],
  external_source: null,
  notes: 'TODO: connect it to a feed',
};
const file = (fields) => ({
  version: '1.0.0',
  last_updated: '2026-01-31T09:00:00Z',
  tools: [{ ...REQUIRED, ...fields }],
});

function inRegistry(fields) {
  const files = {
    'registry/tools_registry.json': file(fields),
    'servers/rates/main.py': '',
    'schemas/rates.json': { type: 'object' },
  };
  const { diagnostics } = toValidation(checkPaths([join(makeRegistry({}, files), 'registry/tools_registry.json')], {}));
  return diagnostics.map(({ severity, rule, pointer }) => `${severity} ${rule} ${pointer}`);
}

test.each([
  ['every field', OPTIONAL],
  ...['stub', 'in_development', 'experimental', 'testing', 'active', 'deprecated', 'archived'].map((status) => [
    status,
    { status },
  ]),
  ...['medium', 'high', 'restricted'].map((level) => [
    level,
    { safety_level: level, auth_required: true, auth_type: 'oauth' },
  ]),
])('%s passes', (_, fields) => {
  expect(inRegistry(fields)).toEqual([]);
});

test.each([
  ...Object.keys(REQUIRED).map((field) => [`no ${field}`, { [field]: undefined }, 'error missing-field /tools/0']),
  ['an unknown status', { status: 'production' }, 'error invalid-value /tools/0/status'],
  ['an unknown safety level', { safety_level: 'extreme' }, 'error invalid-value /tools/0/safety_level'],
  ['text for a truth value', { auth_required: 'no' }, 'error wrong-type /tools/0/auth_required'],
  ['an unknown domain', { domain: 'weather' }, 'error unknown-domain /tools/0/domain'],
  ['a missing schema', { input_schema: 'schemas/none.json' }, 'error bad-path /tools/0/input_schema'],
  [
    'a missing server of a stub',
    { status: 'stub', mcp_server_path: 'servers/none' },
    'warning bad-path /tools/0/mcp_server_path',
  ],
  ['a risky tool with no auth', { safety_level: 'high' }, 'warning auth-mismatch /tools/0/auth_required'],
])('%s', (_, fields, expected) => {
  expect(inRegistry(fields)).toEqual([expected]);
});

test('outside a registry, domains and paths are not checked', () => {
  expect(findingsOf('tools.json', file({ domain: 'weather', input_schema: 'schemas/none.json' }))).toEqual([]);
  expect(findingsOf('tools.json', { ...file(), last_updated: 'yesterday' })).toEqual([
    'error invalid-value /last_updated',
  ]);
});
