# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: Filesystem
description: Reads, writes and searches files inside the folders that you allow.
domain: files
status: active
safety_level: high
official_name: io.github.modelcontextprotocol/server-filesystem
repository: https://github.com/modelcontextprotocol/servers
tags: [files, folders, reference]
auth: { type: none }
inputs:
  FILESYSTEM_DIRECTORIES:
    description: The folders that the server may read and change.
    multiple: true
    example: /home/me/projects
    probe_value: .
sources:
  - type: npm
    package: "@modelcontextprotocol/server-filesystem"
    version: 2026.8.31
    args:
      - ${FILESYSTEM_DIRECTORIES}
tools:
  read_text_file:
    description: Returns a text file, whole or only its first or last lines.
    safety_level: medium
  read_media_file:
    description: Returns an image or sound file as base64.
    safety_level: medium
  read_multiple_files:
    description: Returns several files in one call.
    safety_level: medium
  write_file:
    description: Writes a file, replacing any that is there.
  edit_file:
    description: Replaces passages of a text file and shows the difference.
  create_directory:
    description: Makes a folder, with any missing parents.
  list_directory:
    description: Names what a folder holds.
    safety_level: medium
  directory_tree:
    description: Returns everything below a folder as a JSON tree.
    safety_level: medium
  move_file:
    description: Moves or renames a file or folder.
  search_files:
    description: Finds paths that match a glob.
    safety_level: medium
  get_file_info:
    description: Gives a path's size, times and permissions.
    safety_level: medium
  list_allowed_directories:
    description: Names the folders that the server was given.
    safety_level: medium
  list_directory_with_sizes:
    description: Names what is in a folder, and how large each file is.
  read_file:
    description: Returns a file's text. It is the older name of read_text_file.
