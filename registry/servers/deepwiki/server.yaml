# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: DeepWiki
description: Answers questions about public GitHub repositories from wikis generated for them.
domain: docs
status: active
safety_level: low
tags: [documentation, repositories]
auth: { type: none }
sources:
  - type: remote
    url: https://mcp.deepwiki.com/mcp
