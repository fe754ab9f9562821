name: Wiki
description: Searches the team wiki.
domain: finance
status: active
safety_level: medium
auth: { type: oauth }
sources:
  - { type: remote, transport: streamable-http, url: "https://wiki.example.com/mcp" }
