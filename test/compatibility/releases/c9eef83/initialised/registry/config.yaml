name: MCP servers

# The prefix of names in the registry API: your domain, reversed.
# namespace: com.example

# Raise or lower a rule: error, warning or off.
# rules:
#   unpinned: error

# Named subsets for config, export and the gateway.
# profiles:
#   starter: { servers: [example] }
