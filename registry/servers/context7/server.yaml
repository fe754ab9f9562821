# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: Context7
description: Looks up current documentation and examples for a named library.
domain: docs
status: active
safety_level: low
official_name: io.github.upstash/context7
repository: https://github.com/upstash/context7
license: MIT
tags: [documentation, libraries]
auth: { type: none }
inputs:
  CONTEXT7_API_KEY:
    description: Raises the rate limit. The server works without it.
    secret: true
    required: false
sources:
  - type: npm
    package: "@upstash/context7-mcp"
    version: 4.7.1
    env:
      CONTEXT7_API_KEY: ${CONTEXT7_API_KEY}
      OTEL_SDK_DISABLED: "true"
  - type: remote
    url: https://mcp.context7.com/mcp
    headers:
      Authorization: Bearer ${CONTEXT7_API_KEY}
tools:
  resolve-library-id:
    description: Finds the id under which a library is indexed.
  query-docs:
    description: Answers a question from one library's documentation.
