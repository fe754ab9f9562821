/** The address of the top of the site, with a slash behind. Every script is in assets/. */
export const siteRoot: string = new URL('..', (document.currentScript as HTMLScriptElement).src).href;

export const isOnDisk: boolean = location.protocol === 'file:';
