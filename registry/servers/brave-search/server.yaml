# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: Brave Search
description: Searches Brave's index for pages, news, images, videos and places.
domain: web
status: active
safety_level: medium
official_name: io.github.brave/brave-search-mcp-server
repository: https://github.com/brave/brave-search-mcp-server
license: MIT
tags: [search, news]
auth: { type: api_key }
inputs:
  BRAVE_API_KEY:
    description: A key for the Brave Search API.
    secret: true
    probe_value: not-a-real-key
sources:
  - type: npm
    package: "@brave/brave-search-mcp-server"
    version: 2.1.4
    env:
      BRAVE_API_KEY: ${BRAVE_API_KEY}
tools:
  brave_web_search:
    description: Finds web pages for a query.
  brave_news_search:
    description: Finds recent articles.
  brave_image_search:
    description: Finds pictures.
  brave_video_search:
    description: Finds videos.
  brave_local_search:
    description: Finds businesses near a place.
  brave_llm_context:
    description: Returns the passages of pages that best answer a query.
  brave_place_search:
    description: Finds shops, sights and other places near a location.
  brave_summarizer:
    description: Fetches a written summary of an earlier web search, by its key.
