/** Stands for the site's own address when that was not given. In a browser, a script puts the real one in. */
export const UNKNOWN_ADDRESS = 'https://your-registry.example';
