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
  get-annotated-message:
    description: Returns a sample message with audience and priority hints.
  get-resource-links:
    description: Returns sample links to resources.
  get-resource-reference:
    description: Returns a sample text or binary resource.
  gzip-file-as-resource:
    description: Compresses the data at an address, and offers the result as a resource.
  simulate-research-query:
    description: Acts out a slow task that may ask a question on the way.
  toggle-simulated-logging:
    description: Switches a stream of sample log messages on or off.
  toggle-subscriber-updates:
    description: Switches sample notices of changed resources on or off.
