# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: Obsidian
description: Reads, searches and edits an Obsidian vault through the Local REST API plugin. Made by the community.
domain: notes
status: active
safety_level: high
official_name: io.github.cyanheads/obsidian-mcp-server
repository: https://github.com/cyanheads/obsidian-mcp-server
license: Apache-2.0
tags: [obsidian, markdown, vault]
notes: Obsidian must be running. The npm package needs Node 24; the image brings its own runtime.
auth: { type: api_key }
inputs:
  OBSIDIAN_API_KEY:
    description: The key shown in the plugin's settings.
    secret: true
  OBSIDIAN_BASE_URL:
    description: Where the plugin listens, as the server sees it. Inside a container, 127.0.0.1 is not your machine.
    example: http://host.docker.internal:27123
sources:
  - type: image
    image: local/obsidian-mcp-server:17c4a2b
    build:
      repository: https://github.com/cyanheads/obsidian-mcp-server.git
      ref: 17c4a2be64c919f3bb4cb78f814b36e36820fcde
    env:
      MCP_TRANSPORT_TYPE: stdio # the image serves HTTP unless told otherwise
      OBSIDIAN_API_KEY: ${OBSIDIAN_API_KEY}
      OBSIDIAN_BASE_URL: ${OBSIDIAN_BASE_URL}
  - type: npm
    package: obsidian-mcp-server
    version: 3.2.12
    env:
      OBSIDIAN_API_KEY: ${OBSIDIAN_API_KEY}
      OBSIDIAN_BASE_URL: ${OBSIDIAN_BASE_URL}
