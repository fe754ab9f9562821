// For formats that hold a finished launch plan, in which ${NAME} is an environment variable.

import { own } from '../core/json.ts';
import { inputsUsedBy } from '../model/launch/source-values.ts';
import { renderTemplate, type Template } from '../model/template.ts';
import type { CatalogServer, Source } from '../model/types.generated.ts';
import { Inexpressible, type Lose } from './losses.ts';

export function spellReferences(template: Template): string {
  if (template.some((part) => typeof part === 'string' && part.includes('${'))) {
    throw new Inexpressible('the format has no way to write a literal "${"');
  }
  return renderTemplate(template, (name) => `\${${name}}`);
}

/** Reports the inputs that a plan has settled by their default or their absence, and those that nothing uses. */
export function loseSettledInputs(server: CatalogServer, source: Source, referenced: string[], lose: Lose): void {
  const used = inputsUsedBy(source);
  for (const name of used.filter((input) => !referenced.includes(input))) {
    const hasDefault = own(server.inputs, name)?.default !== undefined;
    lose(hasDefault ? `the input ${name} is fixed at its default` : `the optional input ${name} is left out`);
  }
  const usedAnywhere = new Set(server.sources.flatMap(inputsUsedBy));
  for (const name of Object.keys(server.inputs))
    if (!usedAnywhere.has(name)) lose(`the unused input ${name} is left out`);
  if (referenced.some((name) => own(server.inputs, name)?.description ?? own(server.inputs, name)?.choices)) {
    lose('there is no place for the descriptions and choices of inputs');
  }
}
