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
    probe_value: not-a-real-key
sources:
  - type: npm
    package: firecrawl-mcp
    version: 3.26.0
    env:
      FIRECRAWL_API_KEY: ${FIRECRAWL_API_KEY}
tools:
  firecrawl_agent:
    description: Starts a research job that looks across sites for structured data.
  firecrawl_agent_status:
    description: Says how far a research job has come, and gives its result.
  firecrawl_check_crawl_status:
    description: Says how far a crawl has come, and gives its pages.
  firecrawl_crawl:
    description: Follows a site's links and returns the pages.
  firecrawl_credit_usage:
    description: Reports the credits that are left, or were spent.
  firecrawl_developer_search:
    description: Finds code, issues and documentation in public repositories.
  firecrawl_extract:
    description: An older way to get structured data, replaced by firecrawl_scrape.
  firecrawl_feedback:
    description: Sends Firecrawl a rating of a finished job.
  firecrawl_find_tools:
    description: Browses the data providers that Firecrawl offers.
  firecrawl_interact:
    description: Clicks, types and runs code in a hosted browser.
  firecrawl_interact_stop:
    description: Ends a hosted browser session.
  firecrawl_map:
    description: Lists a site's addresses without fetching them.
  firecrawl_monitor_check:
    description: Returns what one check of a monitor found.
  firecrawl_monitor_checks:
    description: Lists a monitor's past checks.
  firecrawl_monitor_create:
    description: Sets up a repeated check for changes.
  firecrawl_monitor_delete:
    description: Removes a monitor for good.
  firecrawl_monitor_get:
    description: Returns one monitor's settings and state.
  firecrawl_monitor_list:
    description: Names your monitors.
  firecrawl_monitor_run:
    description: Has a monitor check now.
  firecrawl_monitor_update:
    description: Changes, pauses or resumes a monitor.
  firecrawl_parse:
    description: Turns a document into Markdown or structured data.
  firecrawl_research_inspect_paper:
    description: Gives a paper's title, abstract and other details.
  firecrawl_research_read_paper:
    description: Quotes the parts of a paper that bear on a question.
  firecrawl_research_related_papers:
    description: Finds papers that are linked to others by citations.
  firecrawl_research_search_github:
    description: An older search of GitHub, replaced by firecrawl_developer_search.
  firecrawl_research_search_papers:
    description: Finds scientific papers.
  firecrawl_scrape:
    description: Fetches one page, as Markdown or in another form.
  firecrawl_search:
    description: Searches the web, news or images.
  firecrawl_search_feedback:
    description: Sends Firecrawl a rating of a search.
