import { CORS } from './api/registry.ts';
import { SECURITY_HEADERS } from './security.ts';
import { NOT_FOUND_FILE } from './site-files.ts';

export const NGINX_FILE = 'nginx.conf';
export const NOT_FOUND_JSON = 'v0.1/404.json';

/** Locations to include in a `server` block. They hold no path of this machine, so the folder can be moved. */
export function nginxConfig(basePath: string): string {
  const base = basePath.replace(/[.+]/g, '[$&]');
  const headers = Object.entries({ ...SECURITY_HEADERS, ...CORS, 'Cache-Control': 'no-cache' });
  const toTop = `location = ${basePath} {
  absolute_redirect off;
  return 301 ${basePath}/$is_args$args;
}

`;
  return `# Written by \`mcp-roster site\`. In your server block, name this folder and include this file:
#
#   set $mcp_roster_site /srv/mcp-site;
#   include /srv/mcp-site/${NGINX_FILE};

${basePath && toTop}location ^~ ${basePath}/ {
  root $mcp_roster_site;
  absolute_redirect off;
  charset utf-8;
  types {
    text/html html;
    text/css css;
    text/javascript js;
    application/json json;
    image/svg+xml svg;
  }
  gzip on;
  gzip_types text/css text/javascript application/json;
${headers.map(([name, value]) => `  add_header ${name} "${value}" always;\n`).join('')}  error_page 404 ${basePath}/${NOT_FOUND_FILE};

  location ~ ^${base}/([.]|nginx[.]conf$) {
    return 404;
  }

  # The registry API. A version's file has no ending, or one that only looks like a type.
  location ~ ^${base}/v0(?:[.]1)?(?<mcp_roster_route>/.*)$ {
    types {}
    default_type application/json;
    error_page 404 ${basePath}/${NOT_FOUND_JSON};
    if ($request_method = OPTIONS) {
      return 204;
    }
    try_files /v0.1$mcp_roster_route /v0.1$mcp_roster_route/index.json =404;
  }

  location ~ ^${base}(?<mcp_roster_folder>(?:/.*)?)/$ {
    try_files $mcp_roster_folder/index.html =404;
  }

  location ~ ^${base}(?<mcp_roster_file>/.+)$ {
    if ($request_method = OPTIONS) {
      return 204;
    }
    # The links in a page are relative to its folder.
    if (-d $mcp_roster_site$mcp_roster_file) {
      return 301 $uri/$is_args$args;
    }
    try_files $mcp_roster_file =404;
  }
}
`;
}
