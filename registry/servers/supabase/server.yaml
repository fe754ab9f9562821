# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: Supabase
description: Runs SQL and migrations on Supabase projects, and reads their logs.
domain: data
status: active
safety_level: high
tags: [postgres, database, sql]
auth: { type: oauth }
sources:
  - type: remote
    url: https://mcp.supabase.com/mcp
