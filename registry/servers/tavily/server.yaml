# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: Tavily
description: Searches the web, and extracts or crawls pages, through Tavily's paid API.
domain: web
status: active
safety_level: medium
official_name: io.github.tavily-ai/tavily-mcp
repository: https://github.com/tavily-ai/tavily-mcp
license: MIT
tags: [search, crawling]
auth: { type: api_key }
inputs:
  TAVILY_API_KEY:
    description: A key from your Tavily account.
    secret: true
    probe_value: not-a-real-key
sources:
  - type: npm
    package: tavily-mcp
    version: 0.2.22
    env:
      TAVILY_API_KEY: ${TAVILY_API_KEY}
tools:
  tavily_search:
    description: Finds web pages for a query.
  tavily_extract:
    description: Returns the text of the given pages.
  tavily_crawl:
    description: Follows links from one page and returns what it reads.
  tavily_map:
    description: Lists a site's addresses without reading them out.
  tavily_research:
    description: Writes a report on a topic from many sources.
