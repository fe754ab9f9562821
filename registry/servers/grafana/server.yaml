# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: Grafana
description: Searches dashboards and queries the data sources and alerts of a Grafana instance.
domain: observability
status: active
safety_level: high
official_name: io.github.grafana/mcp-grafana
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
    image: grafana/mcp-grafana:1.1.0
    args: [--transport=stdio]
    env:
      GRAFANA_URL: ${GRAFANA_URL}
      GRAFANA_SERVICE_ACCOUNT_TOKEN: ${GRAFANA_API_KEY}
