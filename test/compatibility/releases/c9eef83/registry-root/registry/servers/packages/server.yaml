name: Packages
description: Starts from each of the other kinds of source.
domain: code
subdomain: review
status: experimental
safety_level: low
sources:
  - { type: pypi, package: example-review, version: 2.0.1, index: "https://index.example/simple" }
  - { type: nuget, package: Example.Review, version: 2.0.1, architecture: windows-amd64 }
  - { type: cargo, package: example-review, version: 2.0.1, bin: review }
  - type: mcpb
    url: https://downloads.example/review.mcpb
    sha256: abababababababababababababababababababababababababababababababab
    version: 2.0.1
    architecture: [darwin-arm64, linux-amd64]
  - { type: git, repository: "https://git.example.com/code/review", ref: v2.0.1, command: node, args: [main.js] }
  - { type: command, command: review, transport: sse, endpoint: "http://localhost:3000/sse" }
  # With no tag, this gives a warning, so that a report has a finding in it.
  - { type: image, image: images.example/code/review }
