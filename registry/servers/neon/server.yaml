# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: Neon
description: Creates and branches Postgres databases on Neon, and runs SQL on them.
domain: data
status: active
safety_level: high
tags: [postgres, database, sql]
auth: { type: oauth }
sources:
  - type: remote
    url: https://mcp.neon.tech/mcp
