# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: MotherDuck
description: Runs SQL on a MotherDuck database or a local DuckDB file.
domain: data
status: active
safety_level: high
official_name: io.github.motherduckdb/mcp-server-motherduck
repository: https://github.com/motherduckdb/mcp-server-motherduck
tags: [duckdb, sql, analytics]
inputs:
  DUCKDB_PATH:
    description: A DuckDB file, or "md:" for MotherDuck.
    example: /home/me/analytics.duckdb
  MOTHERDUCK_TOKEN:
    description: An access token. A local file needs none.
    secret: true
    required: false
  DUCKDB_READ_WRITE:
    description: Set to true to allow writes. An ordinary MotherDuck token and ":memory:" work only with it.
    required: false
    choices: ["true", "false"]
sources:
  - type: pypi
    package: mcp-server-motherduck
    version: 1.0.6
    args:
      - [--db-path, "${DUCKDB_PATH}"]
      - { when: DUCKDB_READ_WRITE, args: [--read-write] }
    env:
      motherduck_token: ${MOTHERDUCK_TOKEN}
