# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: Firecrawl
description: Scrapes and crawls sites, scripted pages included, through Firecrawl's hosted browsers.
domain: web
status: active
safety_level: medium
official_name: io.github.firecrawl/firecrawl-mcp-server
repository: https://github.com/firecrawl/firecrawl-mcp-server
license: MIT
tags: [scraping, crawling]
notes: Needs Node 22.
auth: { type: api_key }
inputs:
  FIRECRAWL_API_KEY:
    description: A key from your Firecrawl account.
    secret: true
sources:
  - type: npm
    package: firecrawl-mcp
    version: 3.26.0
    env:
      FIRECRAWL_API_KEY: ${FIRECRAWL_API_KEY}
