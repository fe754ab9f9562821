# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: Notion
description: Searches, reads and edits the Notion pages and databases that are shared with an integration.
domain: notes
status: active
safety_level: high
repository: https://github.com/makenotion/notion-mcp-server
license: MIT
tags: [notion, wiki, pages]
auth: { type: bearer }
inputs:
  NOTION_TOKEN:
    description: The secret of an internal Notion integration.
    secret: true
    probe_value: not-a-real-key
sources:
  - type: npm
    package: "@notionhq/notion-mcp-server"
    version: 2.5.2
    env:
      NOTION_TOKEN: ${NOTION_TOKEN}
tools:
  API-post-search:
    description: Finds pages and data sources by their titles.
  API-retrieve-a-page:
    description: Returns a page's properties.
  API-retrieve-page-markdown:
    description: Returns a page's body as Markdown.
  API-update-page-markdown:
    description: Rewrites a page's body from Markdown.
  API-post-page:
    description: Adds a page.
  API-patch-page:
    description: Changes a page's properties.
  API-query-data-source:
    description: Filters and sorts the rows of a database.
  API-get-block-children:
    description: Returns the blocks inside a page or block.
  API-patch-block-children:
    description: Adds blocks to a page or block.
  API-delete-a-block:
    description: Removes a block.
  API-create-a-comment:
    description: Leaves a comment.
  API-create-a-data-source:
    description: Adds a table of pages, with its properties, under a parent.
  API-get-self:
    description: Says which integration the token belongs to.
  API-get-user:
    description: Returns one member of the workspace.
  API-get-users:
    description: Names the members of the workspace.
  API-list-data-source-templates:
    description: Names the page templates of a data source.
  API-move-page:
    description: Puts a page under another parent.
  API-retrieve-a-block:
    description: Returns one block of a page.
  API-retrieve-a-comment:
    description: Returns the comments on a page or a block.
  API-retrieve-a-data-source:
    description: Returns a data source's title and properties.
  API-retrieve-a-database:
    description: Returns a database, and names its data sources.
  API-retrieve-a-page-property:
    description: Returns the value of one property of a page.
  API-update-a-block:
    description: Changes a block's content, or archives it.
  API-update-a-data-source:
    description: Changes a data source's title, description or properties.
