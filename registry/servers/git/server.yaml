# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: Git
description: Shows history and differences in a local repository, and makes branches and commits.
domain: code
status: active
safety_level: high
repository: https://github.com/modelcontextprotocol/servers
tags: [git, version-control, reference]
auth: { type: none }
inputs:
  GIT_REPOSITORY:
    description: The repository to work in.
    required: false
    example: /home/me/projects/app
sources:
  - type: pypi
    package: mcp-server-git
    version: 2026.8.18
    args:
      - [--repository, "${GIT_REPOSITORY}"]
