# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: CloudQuery
description: Queries the inventory of cloud assets that a CloudQuery Platform deployment has collected.
domain: cloud
status: active
safety_level: high
official_name: io.github.cloudquery/mcp
version: 1.6.9
tags: [inventory, sql, security]
auth: { type: api_key }
inputs:
  CQ_PLATFORM_API_URL:
    description: The API address of your deployment.
    example: https://cloudquery.example.com/api
  CQ_PLATFORM_API_KEY:
    description: An API key of that deployment.
    secret: true
sources:
  - type: mcpb
    architecture: darwin-arm64
    url: https://github.com/cloudquery/mcp-releases/releases/download/v1.6.9/cq-platform-mcp_1.6.9_darwin_arm64.mcpb
    sha256: 174f039a7ae18ec2fb03243a72209ad2b5388f3ef47b3e843e1f5b418457d60a
    env: &env
      CQ_PLATFORM_API_URL: ${CQ_PLATFORM_API_URL}
      CQ_PLATFORM_API_KEY: ${CQ_PLATFORM_API_KEY}
  - type: mcpb
    architecture: darwin-amd64
    url: https://github.com/cloudquery/mcp-releases/releases/download/v1.6.9/cq-platform-mcp_1.6.9_darwin_amd64.mcpb
    sha256: 7c13732f1f836520880575f2635e305b2031d0bd7889d1b61bb0443154009d7f
    env: *env
  - type: mcpb
    architecture: linux-arm64
    url: https://github.com/cloudquery/mcp-releases/releases/download/v1.6.9/cq-platform-mcp_1.6.9_linux_arm64.mcpb
    sha256: eac79b5dd29bf11c47823ab2c77d64adbdc1170001398c36f172b49b61567123
    env: *env
  - type: mcpb
    architecture: linux-amd64
    url: https://github.com/cloudquery/mcp-releases/releases/download/v1.6.9/cq-platform-mcp_1.6.9_linux_amd64.mcpb
    sha256: 2cee76607b1b3e26eb0e8f083611909cc9a40a61ddf6cdafe43d5076d448f60a
    env: *env
  - type: mcpb
    architecture: windows-amd64
    url: https://github.com/cloudquery/mcp-releases/releases/download/v1.6.9/cq-platform-mcp_1.6.9_windows_amd64.mcpb
    sha256: 19470e7e2a37abdee17194c71ff24f38c88fa8a6136f13db4b8dc4f11346c320
    env: *env
