# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: Chrome DevTools
description: Inspects a live Chrome, with its console, network log, performance traces and page controls.
domain: browser
status: active
safety_level: high
official_name: io.github.ChromeDevTools/chrome-devtools-mcp
homepage: https://github.com/ChromeDevTools/chrome-devtools-mcp
license: Apache-2.0
tags: [browser, debugging, performance]
notes: Usage statistics, field-data lookups and update checks are on upstream, and turned off here.
auth: { type: none }
sources:
  - type: npm
    package: chrome-devtools-mcp
    version: 1.13.0
    args: [--isolated, --no-usage-statistics, --no-performance-crux]
    env:
      CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: "1"
tools:
  navigate_page:
    description: Loads an address, reloads, or steps through the history.
  new_page:
    description: Opens an address in a new tab.
  list_pages:
    description: Names the open tabs.
  take_snapshot:
    description: Describes the page as text, with an id for each element.
  take_screenshot:
    description: Makes a picture of the page or of one element.
  click:
    description: Clicks an element.
  fill:
    description: Sets a field's value.
  evaluate_script:
    description: Runs a script inside the page.
  list_console_messages:
    description: Shows what the page logged.
  list_network_requests:
    description: Shows what the page has fetched.
  get_network_request:
    description: Shows one request and its response.
  performance_start_trace:
    description: Begins recording how the page spends its time.
  performance_stop_trace:
    description: Ends that recording.
  lighthouse_audit:
    description: Scores the page with Lighthouse.
  take_heapsnapshot:
    description: Saves the page's memory, for finding leaks.
  close_page:
    description: Closes a tab.
  drag:
    description: Drags one element and drops it on another.
  emulate:
    description: Imitates another network, processor, location, screen or colour scheme.
  fill_form:
    description: Sets several form fields in one step.
  get_console_message:
    description: Returns one console message in full.
  get_css_styles:
    description: Returns the CSS rules that apply to an element.
  handle_dialog:
    description: Accepts or dismisses an alert, a confirmation or a prompt.
  hover:
    description: Moves the pointer onto an element.
  performance_analyze_insight:
    description: Explains one finding of a recorded performance trace.
  press_key:
    description: Sends a key or a shortcut to the page.
  resize_page:
    description: Gives the page another width and height.
  screencast_start:
    description: Begins a video recording of the page.
  screencast_stop:
    description: Ends the video recording.
  select_page:
    description: Makes a tab the current one.
  set_logpoints:
    description: Makes chosen lines of the page's scripts log a value when they run.
  type_text:
    description: Types into whichever field has the focus.
  upload_file:
    description: Hands local files to a file field of the page.
  wait_for:
    description: Waits until the page shows some text.
