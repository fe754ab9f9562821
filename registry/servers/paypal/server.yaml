# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: PayPal
description: Handles the invoices, orders and disputes of a PayPal business account.
domain: commerce
status: active
safety_level: restricted
tags: [payments, invoices]
auth: { type: oauth }
sources:
  - type: remote
    url: https://mcp.paypal.com/mcp
