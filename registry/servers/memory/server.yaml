# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: Memory
description: Keeps facts between conversations in a knowledge graph, stored in one local file.
domain: agents
status: active
safety_level: medium
official_name: io.github.modelcontextprotocol/server-memory
repository: https://github.com/modelcontextprotocol/servers
tags: [memory, knowledge-graph, reference]
auth: { type: none }
inputs:
  MEMORY_FILE_PATH:
    description: Where to keep the graph. Without it the file lives beside the package and is lost with npm's cache.
    required: false
    example: /home/me/memory.jsonl
sources:
  - type: npm
    package: "@modelcontextprotocol/server-memory"
    version: 2026.8.31
    env:
      MEMORY_FILE_PATH: ${MEMORY_FILE_PATH}
tools:
  create_entities:
    description: Adds people, things or ideas to the graph.
  create_relations:
    description: Links entities with named, directed edges.
  add_observations:
    description: Attaches facts to entities that exist.
  delete_entities:
    description: Forgets entities, with every edge that touches them.
  delete_observations:
    description: Forgets single facts.
  delete_relations:
    description: Removes edges and keeps their entities.
  read_graph:
    description: Returns all that is remembered.
  search_nodes:
    description: Finds entities by words in their names, types or facts.
  open_nodes:
    description: Returns the named entities.
