# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: Azure
description: Lists and manages the resources of your Azure subscriptions.
domain: cloud
status: active
safety_level: restricted
official_name: com.microsoft/azure
repository: https://github.com/microsoft/mcp
tags: [azure, infrastructure]
notes: Acts with the Azure sign-in that it finds on your machine.
sources:
  - type: npm
    package: "@azure/mcp"
    version: 2.0.5
    args: [server, start]
