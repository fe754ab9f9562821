# yaml-language-server: $schema=../schemas/format/config.schema.json
name: mcp-roster
profiles:
  # Starts with nothing but Node: no account, key or container.
  starter:
    servers: [context7, memory, sequential-thinking]
  web-development:
    servers: [chrome-devtools, context7, github, playwright, sentry]
  # Public documentation, read-only and with no sign-in.
  documentation:
    servers: [context7, deepwiki, docker-docs, microsoft-learn]
lock:
  text: false # the locks keep digests of other people's prose, not the prose
