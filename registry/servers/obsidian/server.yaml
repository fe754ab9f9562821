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
    probe_value: not-a-real-key
  OBSIDIAN_BASE_URL:
    description: Where the plugin listens, as the server sees it. Inside a container, 127.0.0.1 is not your machine.
    example: http://host.docker.internal:27123
    probe_value: http://127.0.0.1:9
sources:
  - type: image
    image: local/obsidian-mcp-server:370f6d2
    build:
      repository: https://github.com/cyanheads/obsidian-mcp-server.git
      ref: 370f6d2cdd446e07e11f7b8b9917a66ff7cac4ef
    env:
      MCP_TRANSPORT_TYPE: stdio # the image serves HTTP unless told otherwise
      OBSIDIAN_API_KEY: ${OBSIDIAN_API_KEY}
      OBSIDIAN_BASE_URL: ${OBSIDIAN_BASE_URL}
  - type: npm
    package: obsidian-mcp-server
    version: 3.2.9
    env:
      OBSIDIAN_API_KEY: ${OBSIDIAN_API_KEY}
      OBSIDIAN_BASE_URL: ${OBSIDIAN_BASE_URL}
health_test:
  type: stdio_jsonrpc
  method: initialize
  params:
    protocolVersion: "2024-11-05"
    capabilities: {}
    clientInfo: { name: mcp-roster, version: 1.0.0 }
  expected_response:
    jsonrpc: "2.0"
    result:
      protocolVersion: "2024-11-05"
      serverInfo: { name: obsidian-mcp-server }
tools:
  obsidian_append_to_note:
    description: Adds text to the end of a note or a section.
  obsidian_delete_note:
    description: Removes a note for good.
  obsidian_get_note:
    description: Returns a note.
  obsidian_list_notes:
    description: Names the notes and folders at a path.
  obsidian_list_tags:
    description: Names the vault's tags, and counts their uses.
  obsidian_manage_frontmatter:
    description: Reads, sets or removes one property of a note.
  obsidian_manage_tags:
    description: Reads or changes a note's tags.
  obsidian_open_in_ui:
    description: Shows a file in the Obsidian window.
  obsidian_patch_note:
    description: Changes the text under one heading, block or property.
  obsidian_replace_in_note:
    description: Swaps one text or pattern for another in a note.
  obsidian_search_notes:
    description: Finds notes by their text or their properties.
  obsidian_write_note:
    description: Writes a new note, or over an old one.
