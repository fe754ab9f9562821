import type { PackageSource } from '../../model/types.generated.ts';
import { IndexFault } from './release.ts';

// What tells a launcher to fetch from somewhere other than the source's index. Many of these hold no address.
const REDIRECTING_OPTION = /^(-i|-f|--(\S*(registry|index|source|find-links|config)[\w-]*|git|path))(=|$)/;
const REDIRECTING_VARIABLE = /^(npm_config_\S*(registry|config)|UV_\w*(INDEX|FIND_LINKS|CONFIG)\w*|CARGO_REGISTR\w+)$/i;

/** What one index lacks says nothing of a source that may be fetched from another. */
export function requireOneIndex({ runtime_args = [], env = {} }: PackageSource): void {
  const option = runtime_args.flat().find((word) => typeof word === 'string' && REDIRECTING_OPTION.test(word));
  const setting = option ?? Object.keys(env).find((name) => REDIRECTING_VARIABLE.test(name));
  if (setting) throw new IndexFault('not-asked', `${String(setting).split('=')[0]} lets its launcher look elsewhere`);
}
