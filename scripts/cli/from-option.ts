import { Option } from 'commander';
import { FORMATS, namesOf } from '../formats/index.ts';

export function fromOption(): Option {
  return new Option('--from <format>', 'the format of the files (default: recognised)').choices(
    namesOf(FORMATS.filter(({ reader, readTools }) => reader ?? readTools)),
  );
}
