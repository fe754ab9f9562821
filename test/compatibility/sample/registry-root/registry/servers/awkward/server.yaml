name: Awkward tools, with text
description: Lists definitions that are easy to digest wrongly.
domain: code
status: testing
safety_level: low
auth: { type: none }
sources:
  - { type: command, command: node, args: [server.mjs], cwd: servers/awkward }
path: servers/awkward
