# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: Grafana
description: Searches dashboards and queries the data sources and alerts of a Grafana instance.
domain: observability
status: active
safety_level: high
repository: https://github.com/grafana/mcp-grafana
tags: [dashboards, metrics, alerts]
auth: { type: api_key }
inputs:
  GRAFANA_URL:
    description: The address of your Grafana.
    example: https://grafana.example.com
  GRAFANA_API_KEY:
    description: A service account's token.
    secret: true
sources:
  - type: image
    image: local/mcp-grafana:76ed7db
    build:
      repository: https://github.com/grafana/mcp-grafana.git
      ref: 76ed7dba5a18c9058d58a9ec037cc0e6a6febe49
    args: [--transport=stdio]
    env:
      GRAFANA_URL: ${GRAFANA_URL}
      GRAFANA_API_KEY: ${GRAFANA_API_KEY}
