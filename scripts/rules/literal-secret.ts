import { type Path, valueAt } from '../core/json.ts';
import type { Finding } from '../documents/finding.ts';
import { anyIsReal, credentialsIn, inputsWithCredentialDefault, namedValues } from '../model/credentials.ts';
import { parseTemplate } from '../model/template.ts';
import { findCredentials } from '../secrets/credentials.ts';
import { isCredential, looksRandom } from '../secrets/names.ts';
import { isPlaceholder } from '../secrets/placeholders.ts';
import { findLeakedTokens } from '../secrets/tokens.ts';
import type { ReportFinding, Rule, SourceSubject } from './rule.ts';

/** Where a source is fetched from. No input can be used there. */
const ADDRESS_FIELDS: Path[] = [['repository'], ['index'], ['url'], ['build', 'repository']];

export const literalSecret: Rule = {
  id: 'literal-secret',
  severity: 'warning',
  summary:
    'A variable, header, argument, address or default holds what looks like a credential, instead of a secret input.',
  source(source, report) {
    for (const value of namedValues(source.values)) {
      const { path, text, inputs, name } = value;
      const parts = parseTemplate(text).filter((part) => typeof part === 'string');
      if (!parts.some((part) => anyIsReal(part, credentialsIn(part, value))) || hasLeakedToken(text)) continue;
      const isNamed = name !== undefined && inputs.length === 0 && isCredential(name, text);
      const isVariableOrHeader = path[0] === 'env' || path[0] === 'headers';
      report(
        source.at(...path),
        isNamed ? `${name} looks like a credential, but has a fixed value` : 'this looks like a credential',
        {
          secret: true,
          hint: 'declare a secret input and refer to it here',
          validateOnly: isNamed && isVariableOrHeader ? validateOnlyUnlessObvious(name, text) : true,
        },
      );
    }
    if (source.value.type !== 'remote') checkAddresses(source, report);
  },
  server({ server, sources }, report) {
    const { inputs = {} } = server.value;
    if (!Object.values(inputs).some((input) => input.default !== undefined || input.choices)) return;
    const values = sources.flatMap((source) => namedValues(source.values));
    for (const name of inputsWithCredentialDefault(inputs, values)) {
      const text = inputs[name]?.default ?? '';
      if (hasLeakedToken(text)) continue;
      report(server.at('inputs', name, 'default'), `${name} looks like a credential, but has a default`, {
        secret: true,
        hint: 'mark it "secret: true" and remove the default, or mark it "secret: false"',
        validateOnly: validateOnlyUnlessObvious(name, text),
      });
    }
    for (const [name, { choices = [], secret }] of Object.entries(inputs)) {
      if (secret !== undefined) continue;
      for (const [index, text] of choices.entries()) {
        if (!holdsCredential(text) && !(isCredential(name, text) && looksRandom(text) && !isPlaceholder(text)))
          continue;
        if (hasLeakedToken(text)) continue;
        report(server.at('inputs', name, 'choices', index), `a choice for ${name} looks like a credential`, {
          secret: true,
          hint: 'mark it "secret: true" and remove the choices, or mark it "secret: false"',
          validateOnly: true,
        });
      }
    }
  },
};

function checkAddresses({ value, at }: SourceSubject, report: ReportFinding): void {
  for (const path of ADDRESS_FIELDS) {
    const address = valueAt(value, path);
    if (typeof address !== 'string' || !holdsCredential(address) || hasLeakedToken(address)) continue;
    report(at(...path), 'this address holds what looks like a credential', {
      secret: true,
      hint: "remove it, and leave signing in to each user's own settings",
      validateOnly: true,
    });
  }
}

function holdsCredential(text: string): boolean {
  return anyIsReal(text, findCredentials(text));
}

/** Such a value is leaked-token's finding. */
function hasLeakedToken(text: string): boolean {
  return findLeakedTokens(text).length > 0;
}

/** The first release found only these, so only they can stop other commands where this rule is raised to an error. */
function validateOnlyUnlessObvious(name: string, text: string): Finding['validateOnly'] {
  return /(token|key|secret|password|^authorization)$/i.test(name) && !isPlaceholder(text) ? undefined : true;
}
