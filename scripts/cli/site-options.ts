import { InvalidArgumentError, Option } from 'commander';
import { isLoopback } from '../core/network.ts';
import { parsesAsUrl } from '../core/parses-as-url.ts';

export function basePathOption(): Option {
  return new Option('--base-path <path>', 'the path that the site is under (default: that of --url, else /)').argParser(
    parseBasePath,
  );
}

export function urlOption(): Option {
  return new Option('--url <url>', "the site's public address, for the configs on its pages").argParser((text) => {
    const url = parsesAsUrl(text) ? new URL(text) : undefined;
    const isPlain = url && url.href === url.origin + url.pathname && /^[\w.:[\]-]+$/.test(url.host);
    if (!isPlain || !(url.protocol === 'https:' || isLoopback(url.href))) {
      throw new InvalidArgumentError(
        'Give an https address with no query or password, such as https://example.com/mcp.',
      );
    }
    url.pathname = parseBasePath(url.pathname);
    return url;
  });
}

/** The characters allowed mean nothing to a URL, a shell or a host's rule file. */
function parseBasePath(text: string): string {
  const steps = text.split('/').filter((step) => step !== '');
  if (steps.some((step) => !/^[\w.~@+-]+$/.test(step) || /^\.\.?$/.test(step))) {
    throw new InvalidArgumentError('Give a path such as /tools/mcp, of letters, digits and . _ ~ @ + -');
  }
  return steps.map((step) => `/${step}`).join('');
}
