// VS Code makes a command of a record in its own way. The API offers only what survives that.
import { asList, own } from '../../../core/json.ts';
import { defaultValues } from '../../../model/launch/binding.ts';
import { isOnByDefault, mayBeUnset, valuesOf } from '../../../model/launch/source-values.ts';
import { formatTemplate, inputsOf, parseTemplate } from '../../../model/template.ts';
import type { Argument, CatalogServer, Source } from '../../../model/types.generated.ts';
import { oversizedValue } from '../../../rules/too-large.ts';

/** The server with sources that VS Code turns into working commands, and why any other is left out. */
export function installable(server: CatalogServer): { server: CatalogServer; reasons: string[] } {
  const reasons: string[] = [];
  const sources = server.sources.flatMap((source) => {
    const isTooLarge = oversizedValue(valuesOf(source), server.inputs) !== undefined;
    const settled = isTooLarge ? source : withoutBlankAnswers(source, server.inputs);
    const reason = isTooLarge ? 'with its defaults filled in, a source is too large' : whyBroken(settled);
    if (reason) reasons.push(reason);
    return reason ? [] : [settled];
  });
  // It uses only the first remote, and takes that for streamable HTTP.
  const rank = (source: Source): number => (source.transport === 'sse' ? 1 : 0);
  return { server: { ...server, sources: sources.sort((a, b) => rank(a) - rank(b)) }, reasons };
}

function whyBroken(source: Source): string | undefined {
  if (source.type === 'mcpb' || source.type === 'cargo') return `VS Code has no command for a ${source.type} source`;
  if ('bin' in source) return 'VS Code would give the package\'s name to its "bin" as an argument';
  if (source.type !== 'remote' && source.endpoint !== undefined) return 'VS Code speaks to a package only on stdio';
  const twice = valuesOf(source).find(({ inputs }) => new Set(inputs).size < inputs.length);
  return twice && 'VS Code fills in an input only once in each value';
}

/** It passes a blank answer on as an empty value, and puts an answer after a switch. So those are settled as `config` does. */
function withoutBlankAnswers(source: Source, inputs: CatalogServer['inputs']): Source {
  const namesIn = (texts: readonly string[]): string[] => texts.flatMap((text) => inputsOf(parseTemplate(text)));
  const isSet = (...texts: string[]): boolean => !namesIn(texts).some((name) => mayBeUnset(own(inputs, name)));
  const map = (record: Record<string, string> = {}): Record<string, string> =>
    Object.fromEntries(Object.entries(record).filter(([, text]) => isSet(text)));

  // It asks for one value, so a default of several is written out.
  const repeated = (words: string[]): string[][] => {
    const name = namesIn(words).find((one) => defaultValues(own(inputs, one), ':').length > 1);
    if (name === undefined) return [words];
    return defaultValues(own(inputs, name), ':').flatMap((value) =>
      repeated(words.map((word) => filled(word, name, value))),
    );
  };
  const list = (items: Argument[] = []): Argument[] =>
    items.flatMap((item) => {
      const isSwitch = typeof item === 'object' && !Array.isArray(item);
      if (isSwitch && !isOnByDefault(own(inputs, item.when))) return [];
      const words = isSwitch ? item.args : [...asList(item)];
      return isSet(...words) ? repeated(words) : [];
    });

  if (source.type === 'remote') return { ...source, headers: map(source.headers) };
  const local = { ...source, env: map(source.env), args: list(source.args), runtime_args: list(source.runtime_args) };
  return local.type === 'image' ? { ...local, volumes: local.volumes?.filter((volume) => isSet(volume)) } : local;
}

function filled(text: string, name: string, value: string): string {
  return formatTemplate(
    parseTemplate(text).map((part) => (typeof part !== 'string' && part.input === name ? value : part)),
  );
}
