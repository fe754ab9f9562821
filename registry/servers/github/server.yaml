# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: GitHub
description: Works with GitHub repositories, issues, pull requests and Actions runs.
domain: code
status: active
safety_level: high
official_name: io.github.github/github-mcp-server
repository: https://github.com/github/github-mcp-server
tags: [git, issues, pull-requests, ci]
auth: { type: bearer }
inputs:
  GITHUB_PERSONAL_ACCESS_TOKEN:
    description: A personal access token. The server can do whatever the token can, so prefer a fine-grained one.
    secret: true
sources:
  - type: remote
    url: https://api.githubcopilot.com/mcp/
    headers:
      Authorization: Bearer ${GITHUB_PERSONAL_ACCESS_TOKEN}
  - type: image
    image: ghcr.io/github/github-mcp-server:v1.14.0
    env:
      GITHUB_PERSONAL_ACCESS_TOKEN: ${GITHUB_PERSONAL_ACCESS_TOKEN}
health_test:
  type: stdio_jsonrpc
  method: initialize
  params:
    protocolVersion: "2024-11-05"
    capabilities: {}
    clientInfo: { name: mcp-roster, version: 1.0.0 }
  expected_response:
    jsonrpc: "2.0"
    result:
      protocolVersion: "2024-11-05"
