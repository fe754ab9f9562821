# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: Apify
description: Finds and runs Apify's hosted scrapers, and returns what they collect. Runs are billed.
domain: web
status: active
safety_level: medium
tags: [scraping, automation]
auth: { type: api_key }
inputs:
  APIFY_API_KEY:
    description: An API token from your Apify account.
    secret: true
sources:
  - type: remote
    url: https://mcp.apify.com
    headers:
      Authorization: Bearer ${APIFY_API_KEY}
