# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: Terraform
description: Looks up providers and modules in the public Terraform registry.
domain: cloud
status: active
safety_level: low
tags: [terraform, infrastructure-as-code]
notes: No token is passed in, so workspaces and runs are out of its reach.
auth: { type: none }
sources:
  - type: image
    image: hashicorp/terraform-mcp-server:1.3.0
