# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: Sentry
description: Investigates errors, traces and releases in Sentry, and triages its issues.
domain: observability
status: active
safety_level: high
official_name: io.github.getsentry/sentry-mcp
repository: https://github.com/getsentry/sentry-mcp
tags: [errors, monitoring, tracing]
notes: Held at 0.36.0, which starts on Node 20. The newest release needs Node 22.
auth: { type: bearer }
inputs:
  SENTRY_ACCESS_TOKEN:
    description: A Sentry user token.
    secret: true
  SENTRY_HOST:
    description: The host name of a self-hosted Sentry.
    required: false
    example: sentry.example.com
sources:
  - type: npm
    package: "@sentry/mcp-server"
    version: 0.36.0
    env:
      SENTRY_ACCESS_TOKEN: ${SENTRY_ACCESS_TOKEN}
      SENTRY_HOST: ${SENTRY_HOST}
tools:
  whoami:
    description: Says whose token is in use.
  find_organizations:
    description: Names the organizations that the token reaches.
  find_projects:
    description: Names an organization's projects.
  find_releases:
    description: Looks up releases and when they shipped.
  search_issues:
    description: Finds groups of errors.
  search_events:
    description: Finds or counts single errors, logs and spans.
  get_sentry_resource:
    description: Opens an issue, event or trace from its link or id.
  update_issue:
    description: Resolves, ignores or assigns an issue.
  analyze_issue_with_seer:
    description: Asks Sentry's own model for an issue's likely cause.
  create_project:
    description: Adds a project and returns its DSN.
