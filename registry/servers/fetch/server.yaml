# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: Fetch
description: Downloads a web page and hands it to the model as Markdown.
domain: web
status: active
safety_level: medium
repository: https://github.com/modelcontextprotocol/servers
tags: [http, markdown, reference]
notes: Requests come from your machine, so pages on your private network may be within its reach.
auth: { type: none }
sources:
  - type: pypi
    package: mcp-server-fetch
    version: 2026.8.18
