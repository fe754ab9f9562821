# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: Time
description: Tells the time in any zone and converts between zones.
domain: utilities
status: active
safety_level: low
repository: https://github.com/modelcontextprotocol/servers
tags: [time, time-zones, reference]
auth: { type: none }
sources:
  - type: pypi
    package: mcp-server-time
    version: 2026.8.18
