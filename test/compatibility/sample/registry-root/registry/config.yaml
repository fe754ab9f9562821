name: Café servers
namespace: com.example
rules:
  tool-name: off
  plain-http: error
profiles:
  finance: { servers: [ledger, wiki] }
lock:
  text: true
