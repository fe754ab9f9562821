# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: Airtable
description: Reads and edits the records, tables and fields of Airtable bases. Made by the community.
domain: data
status: active
safety_level: high
official_name: io.github.domdomegg/airtable-mcp-server
repository: https://github.com/domdomegg/airtable-mcp-server
license: MIT
tags: [airtable, spreadsheets, database]
auth: { type: api_key }
inputs:
  AIRTABLE_API_KEY:
    description: A personal access token. Give it only read scopes to keep the server from writing.
    secret: true
    probe_value: not-a-real-key
sources:
  - type: npm
    package: airtable-mcp-server
    version: 1.14.0
    env:
      AIRTABLE_API_KEY: ${AIRTABLE_API_KEY}
tools:
  list_bases:
    description: Names the bases that the token reaches.
  list_tables:
    description: Names a base's tables.
  describe_table:
    description: Gives a table's fields and views.
  list_records:
    description: Returns a table's rows.
  search_records:
    description: Finds rows by their text.
  get_record:
    description: Returns one row.
  create_record:
    description: Adds a row.
  update_records:
    description: Changes cells in several rows.
  delete_records:
    description: Removes rows.
  create_comment:
    description: Adds a comment to a row, or answers one.
  create_field:
    description: Adds a column to a table.
  create_table:
    description: Adds a table, with its columns, to a base.
  list_comments:
    description: Returns the comments on a row.
  update_field:
    description: Renames a column, or changes its description.
  update_table:
    description: Renames a table, or changes its description.
  upload_attachment:
    description: Puts a file into a row's attachment cell.
