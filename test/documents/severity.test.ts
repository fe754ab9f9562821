import { expect, test } from 'vitest';
import { finding, isBlockingWith, severityOf, wholeFile } from '../../scripts/documents/finding.ts';

const found = (rule, more) => finding({ id: 'r', summary: '', severity: 'error', ...rule }, wholeFile('f'), '', more);
const validateOnly = { validateOnly: true };

test.each([
  ['an error', found(), undefined, 'error', true],
  ['a lowered error', found(), 'warning', 'warning', false],
  ['a mandatory error that is set to off', found({ mandatory: true }), 'off', 'error', true],
  ['an error of a new rule', found(validateOnly), undefined, 'error', false],
  ['a new case of a raised warning', found({ severity: 'warning' }, validateOnly), 'error', 'error', false],
])('the severity of %s, and whether it blocks', (_, one, setting, severity, blocks) => {
  const severities = setting && { r: setting };
  expect([severityOf(one, severities), isBlockingWith(severities, one)]).toEqual([severity, blocks]);
});
