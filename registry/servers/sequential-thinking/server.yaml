# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: Sequential Thinking
description: Gives the model a scratchpad for reasoning in numbered steps that it can revise or branch.
domain: agents
status: active
safety_level: low
official_name: io.github.modelcontextprotocol/server-sequential-thinking
repository: https://github.com/modelcontextprotocol/servers
tags: [reasoning, planning, reference]
auth: { type: none }
sources:
  - type: npm
    package: "@modelcontextprotocol/server-sequential-thinking"
    version: 2026.8.31
tools:
  sequentialthinking:
    description: Records one step of reasoning and whether another is to follow.
