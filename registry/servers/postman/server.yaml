# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: Postman
description: Manages Postman collections, environments and workspaces.
domain: code
status: active
safety_level: high
official_name: com.postman/postman-mcp-server
repository: https://github.com/postmanlabs/postman-mcp-server
tags: [api, testing]
auth: { type: api_key }
inputs:
  POSTMAN_API_KEY:
    description: A key from your Postman account.
    secret: true
  POSTMAN_HOST:
    description: The region that holds your account.
    default: mcp.postman.com
    choices: [mcp.postman.com, mcp.eu.postman.com]
sources:
  - type: remote
    url: https://${POSTMAN_HOST}/mcp
    headers:
      Authorization: Bearer ${POSTMAN_API_KEY}
  - type: npm
    package: "@postman/postman-mcp-server"
    version: 2.13.0
    env:
      POSTMAN_API_KEY: ${POSTMAN_API_KEY}
