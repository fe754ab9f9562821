# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: Hugging Face
description: Finds public models, data sets, papers and Spaces on the Hugging Face Hub.
domain: data
status: active
safety_level: low
tags: [models, datasets, machine-learning]
auth: { type: none }
sources:
  - type: remote
    url: https://huggingface.co/mcp
