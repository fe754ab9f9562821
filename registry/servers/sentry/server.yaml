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
    probe_value: not-a-real-key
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
  create_dsn:
    description: Gives a project another key for sending events.
  create_team:
    description: Adds a team to an organisation.
  find_dsns:
    description: Names a project's keys for sending events.
  find_teams:
    description: Names an organisation's teams.
  get_doc:
    description: Returns one page of Sentry's documentation.
  get_event_attachment:
    description: Names the files attached to an event, or returns one.
  get_issue_tag_values:
    description: Counts an issue's events by the values of one tag.
  get_profile_details:
    description: Shows where the time went in one profile.
  get_replay_details:
    description: Summarises one recorded user session.
  search_docs:
    description: Finds pages in Sentry's documentation.
  search_issue_events:
    description: Finds events within one issue.
  update_project:
    description: Changes a project's name, slug, platform or team.
