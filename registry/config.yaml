name: mcp-roster
lock:
  text: false
