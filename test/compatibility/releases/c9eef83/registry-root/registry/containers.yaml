global: { default_timeout: 45, network_name: inside, build_directory: ./builds }
servers:
  vault:
    name: Vault
    description: Keeps notes.
    category: code
    source:
      type: build
      repository: https://git.example.com/code/vault.git
      image: local/vault:1
    environment_variables: [VAULT_KEY]
    volumes: ["VAULT_DIR:/vault:ro"]
    platforms:
      linux/arm64: { source: { image: "local/vault:arm" } }
    health_test: { type: stdio_jsonrpc, params: {} }
