# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: Microsoft Learn
description: Searches Microsoft's documentation and code samples.
domain: docs
status: active
safety_level: low
tags: [documentation, azure, dotnet]
auth: { type: none }
sources:
  - type: remote
    url: https://learn.microsoft.com/api/mcp
