# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: Everything
description: Exercises every feature of the protocol, for testing clients. Not meant for real work.
domain: utilities
status: active
safety_level: medium
official_name: io.github.modelcontextprotocol/server-everything
repository: https://github.com/modelcontextprotocol/servers
tags: [testing, reference]
auth: { type: none }
sources:
  - type: npm
    package: "@modelcontextprotocol/server-everything"
    version: 2026.8.31
health_test:
  type: stdio_jsonrpc
  method: ping
  expected_response:
    result: {}
tools:
  echo:
    description: Answers with the message it was sent.
    safety_level: low
  get-sum:
    description: Adds two numbers.
    safety_level: low
  get-env:
    description: Reveals the server's environment, with any secret that the client passed on.
    safety_level: high
  get-structured-content:
    description: Gives a sample result that follows an output schema.
    safety_level: low
  get-tiny-image:
    description: Gives a sample image.
    safety_level: low
  trigger-long-running-operation:
    description: Waits, and reports progress meanwhile.
    safety_level: low
