# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: MarkItDown
description: Turns PDFs, Office documents and web pages into Markdown.
domain: files
status: active
safety_level: medium
repository: https://github.com/microsoft/markitdown
tags: [markdown, pdf, conversion]
notes: >-
  The package can read any file that you can. The image sees only the folders that you mount, but does not build at
  this commit, whose Debian base is past its end; "mcp-roster update markitdown" moves it on.
auth: { type: none }
inputs:
  MARKITDOWN_DIRECTORIES:
    description: For the image, folders of documents to convert. Each is mounted read-only at its own path.
    required: false
    multiple: true
    example: /home/me/documents
sources:
  - type: pypi
    package: markitdown-mcp
    version: 0.0.1a4
  - type: image
    image: local/markitdown-mcp:e144e0a
    build:
      repository: https://github.com/microsoft/markitdown.git
      ref: e144e0a2be95b34df17433bac904e635f2c5e551
      context: packages/markitdown-mcp
    volumes:
      - ${MARKITDOWN_DIRECTORIES}:${MARKITDOWN_DIRECTORIES}:ro
