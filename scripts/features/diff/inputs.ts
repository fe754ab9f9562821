import { own } from '../../core/json.ts';
import { inputsUsedBy, isRequired } from '../../model/launch/source-values.ts';
import { fitsPlatform, PLATFORMS } from '../../model/platform.ts';
import type { CatalogServer, Input, Source } from '../../model/types.generated.ts';
import { type ReportChange, without } from './change.ts';
import { about, compareFields, type FieldClasses } from './fields.ts';
import { describeChange, show, showFields } from './quote.ts';
import { pairSources } from './sources.ts';

const INPUT_FIELDS: FieldClasses<Input> = {
  description: 'cosmetic',
  example: 'cosmetic',
  multiple: (_, isMultiple, report) =>
    isMultiple ? report('additive', 'now takes several values') : report('breaking', 'no longer takes several values'),
  choices: (before, after, report) => {
    const isNarrower = after !== undefined && (before === undefined || without(before, after).length > 0);
    report(isNarrower ? 'breaking' : 'additive', describeChange('choices', before, after));
  },
};

/** Compares what users have to supply. */
export function compareInputs(before: CatalogServer, after: CatalogServer, report: ReportChange): void {
  const demanded = newlyDemanded(before, after);
  for (const name of without(Object.keys(before.inputs), Object.keys(after.inputs))) {
    report('review', `the input ${name} was removed`);
  }
  for (const [name, now] of Object.entries(after.inputs)) {
    const old = own(before.inputs, name);
    if (demanded.has(name)) {
      report('breaking', old ? `the input ${name} is now required` : `new required input ${name}`);
    } else if (!old) {
      const fallback = now.default === undefined ? '' : `, which defaults to ${show(now.default)}`;
      report(
        'additive',
        isRequired(now) ? `new input ${name} for a new source` : `new optional input ${name}${fallback}`,
      );
    } else if (isRequired(old) && !isRequired(now)) {
      report('additive', `the input ${name} is no longer required`);
    }
    const isReported = demanded.has(name) || (isRequired(old) && !isRequired(now));
    const fields: FieldClasses<Input> = { ...INPUT_FIELDS, required: isReported ? 'skip' : 'review' };
    if (old) compareFields(old, now, fields, about(`input ${name}`, report));
    else reportNewInput(name, now, report, ['default']);
  }
}

/** Quotes what a new input says, but for the fields that have been `told`. Its values become part of a source. */
export function reportNewInput(name: string, input: Input, report: ReportChange, told: string[] = []): void {
  const { description, example, required: _required, secret: _secret, multiple: _multiple, ...values } = input;
  const [prose, rest] = [showFields({ description, example }, []), showFields(values, told)];
  if (prose) report('additive', `input ${name}: ${prose}`);
  if (rest) report('review', `input ${name}: ${rest}`);
}

/** The inputs that someone who could start the server before has to supply now. */
function newlyDemanded(before: CatalogServer, after: CatalogServer): Set<string> {
  if (before.sources.length === 0) return new Set();
  const required = (server: CatalogServer, names: string[]): string[] =>
    names.filter((name) => isRequired(own(server.inputs, name)));
  const neededBy = (server: CatalogServer, source: Source): string[] => required(server, inputsUsedBy(source));

  // Users get the first source that fits their platform, or ask for one by its type.
  const routes: [now?: Source, old?: Source][] = [...pairSources(before.sources, after.sources)];
  for (const platform of PLATFORMS) {
    const [now, old] = [after, before].map(({ sources }) => sources.find((source) => fitsPlatform(source, platform)));
    routes.push([now, old]);
  }
  const bySources = routes.flatMap(([now, old]) =>
    now && old ? without(neededBy(after, now), neededBy(before, old)) : [],
  );
  // Such as the secret of an OAuth client.
  const outsideSources = without(Object.keys(after.inputs), after.sources.flatMap(inputsUsedBy));
  return new Set([
    ...bySources,
    ...without(required(after, outsideSources), required(before, Object.keys(before.inputs))),
  ]);
}
