# The folder's name is the server's id. Delete this folder once you have entries of your own.
name: Example
description: Keeps notes for the model in a local file. It is here to show what an entry looks like.
domain: general
status: experimental
safety_level: low
auth: { type: none }
sources:
  - type: npm
    package: "@modelcontextprotocol/server-memory"
    version: 2026.8.31
