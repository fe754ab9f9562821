name: Retired
description: No longer runs anywhere.
domain: code
status: archived
safety_level: low
