/** Whether a name says that its value is a credential: API_KEY and apiKey do, MAX_TOKENS does not. */
export function isSecretName(name: string): boolean {
  return /(token|key|secret|password)$/i.test(name);
}
