import { type Volume, volumeOf } from '../../model/launch/volume.ts';
import { type Template, templateOf } from '../../model/template.ts';

const VARIABLE = /^([A-Z_][A-Z0-9_]*)(?=:(?!\\|\/.*:\/))|\$([A-Z_][A-Z0-9_]*)|\$\{([A-Z_][A-Z0-9_]*)\}/;

/** Reads a manager file's volume, where NAME:/path, $NAME and ${NAME} all stand for a variable. */
export function readVolume(text: string): Volume | { problem: string } {
  const parts: Template = [];
  let done = 0;
  for (const match of text.matchAll(new RegExp(VARIABLE, 'g'))) {
    const input = match[1] ?? match[2] ?? match[3] ?? '';
    parts.push(text.slice(done, match.index), input === 'HOME' && match.index === 0 ? '~' : { input });
    done = match.index + match[0].length;
  }
  const template = templateOf(...parts, text.slice(done));
  if (template.some((part) => typeof part === 'string' && /\$(\w|\{|$)/.test(part))) {
    return { problem: 'a variable is written in capitals, as $NAME or ${NAME}' };
  }
  const volume = volumeOf(template);
  if ('host' in volume && typeof volume.host[0] === 'string' && !/^([/~]|[A-Za-z]:)/.test(volume.host[0])) {
    return { problem: 'the host side must be an absolute path, ~/… or a variable in capitals' };
  }
  return volume;
}
