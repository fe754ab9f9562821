name: Ledger
description: Reads and posts écritures.
domain: finance
status: active
safety_level: high
tags: [books]
version: 1.4.0
repository: https://git.example.com/finance/ledger
homepage: https://ledger.example/
icon: https://ledger.example/icon.png
license: MIT
owners: ["@example/finance"]
notes: Ask before posting.
official_name: com.example/ledger
replaces: [books]
x-team: { cost_centre: 7 }
auth: { type: bearer }
inputs:
  LEDGER_TOKEN: { secret: true, description: A personal token. }
  REGION: { default: north, choices: [north, south] }
  PAGE_SIZE: { required: false, example: "50" }
  READ_ONLY: { required: false }
  FOLDERS: { required: false, multiple: true }
sources:
  - type: remote
    url: https://${REGION}.ledger.example/mcp
    headers:
      Authorization: Bearer ${LEDGER_TOKEN}
  - type: npm
    package: "@example/ledger"
    version: 1.4.0
    bin: ledger
    args:
      - --literal=$${HOME}
      - [--page-size, "${PAGE_SIZE}"]
      - { when: READ_ONLY, args: [--read-only] }
    env:
      LEDGER_TOKEN: ${LEDGER_TOKEN}
  - type: image
    image: images.example/finance/ledger:1.4.0
    build: { repository: "https://git.example.com/finance/ledger", ref: v1.4.0, context: app, dockerfile: Dockerfile }
    volumes: ["${FOLDERS}:${FOLDERS}:ro", "ledger-data:/data"]
    docker: { entrypoint: [node, main.js], networks: [none], user: "1000", capabilities: { drop: [ALL] } }
    runtime_args: [--init]
tools:
  post_entry:
    description: Posts one journal entry.
    safety_level: restricted
    tags: [write]
    input_schema: schemas/post_entry.json
    output_schema: schemas/parts/money.json
startup_timeout: 45
startup_order: 2
dependencies: { required: [vault] }
capabilities: { introspect: true }
health_test:
  type: composite
  retries: 1
  checks:
    - { type: json, method: ping }
    - { type: tcp, port: 3000 }
