name: Catalog gateway
description: Finds the remote servers of a registry and enables them on demand, so that an agent starts with five tools.
domain: agents
status: active
safety_level: low
tags: [gateway, discovery]
path: servers/catalog
notes: The safety level is that of the gateway's own tools. Each server that it enables has its own.
sources:
  - type: command
    command: mcp-roster
    args: [gateway]
