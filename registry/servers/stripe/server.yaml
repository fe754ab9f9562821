# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: Stripe
description: Looks up and changes the customers, products, invoices and payments of a Stripe account.
domain: commerce
status: active
safety_level: restricted
official_name: com.stripe/mcp
tags: [payments, billing]
auth: { type: oauth }
sources:
  - type: remote
    url: https://mcp.stripe.com
