# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: Linear
description: Finds, files and updates Linear issues and projects.
domain: projects
status: active
safety_level: high
tags: [issues, planning]
auth: { type: oauth }
sources:
  - type: remote
    url: https://mcp.linear.app/mcp
