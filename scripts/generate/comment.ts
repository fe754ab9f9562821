/** Text that cannot end the comment it is put in, or instruct the compiler from there. */
export function commentText(text: string): string {
  return text
    .replaceAll('*/', '*\\/')
    .replaceAll('@ts-', '\\@ts-')
    .replace(/\r\n?|[\u2028\u2029]/g, '\n')
    .trim();
}
