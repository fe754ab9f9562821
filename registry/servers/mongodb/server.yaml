# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: MongoDB
description: Queries and changes the collections and indexes of a MongoDB deployment.
domain: data
status: active
safety_level: high
official_name: io.github.mongodb-js/mongodb-mcp-server
repository: https://github.com/mongodb-js/mongodb-mcp-server
license: Apache-2.0
tags: [mongodb, database]
inputs:
  MDB_MCP_CONNECTION_STRING:
    description: The connection string, with a user who has no more rights than the work needs.
    secret: true
sources:
  - type: npm
    package: mongodb-mcp-server
    version: 3.3.0
    env:
      MDB_MCP_CONNECTION_STRING: ${MDB_MCP_CONNECTION_STRING}
      MDB_MCP_TELEMETRY: disabled
