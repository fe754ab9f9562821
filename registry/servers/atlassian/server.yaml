# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: Atlassian
description: Searches and edits Jira issues and Confluence pages in Atlassian Cloud.
domain: projects
status: active
safety_level: high
official_name: com.atlassian/atlassian-mcp-server
tags: [jira, confluence, issues]
auth: { type: oauth }
sources:
  - type: remote
    url: https://mcp.atlassian.com/v2/mcp
