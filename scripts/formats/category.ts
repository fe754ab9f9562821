/** The domain that another format's free-text category stands for. */
export function domainOf(category: string | undefined): string | undefined {
  return category
    ?.trim()
    .toLowerCase()
    .replace(/[-\s]+/g, '_');
}
