import { Option } from 'commander';
import { FORMATS } from '../formats/recognise.ts';

export function fromOption(): Option {
  return new Option('--from <format>', 'the format of the files (default: recognised)').choices([
    ...FORMATS,
    'metadata',
  ]);
}
