# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: Cloudflare
description: Calls Cloudflare's API to read and change an account's DNS, Workers and other settings.
domain: cloud
status: active
safety_level: restricted
tags: [dns, workers, infrastructure]
auth: { type: oauth }
sources:
  - type: remote
    url: https://mcp.cloudflare.com/mcp
