# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: Docker Docs
description: Searches Docker's manuals and reference pages.
domain: docs
status: active
safety_level: low
tags: [documentation, containers]
auth: { type: none }
sources:
  - type: remote
    url: https://mcp-docs.docker.com/mcp
