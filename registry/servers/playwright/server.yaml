# yaml-language-server: $schema=../../../schemas/format/server.schema.json
name: Playwright
description: Drives a browser through the page's accessibility tree, to navigate, fill in forms and test web apps.
domain: browser
status: active
safety_level: high
official_name: io.github.microsoft/playwright-mcp
repository: https://github.com/microsoft/playwright-mcp
license: Apache-2.0
tags: [browser, automation, testing]
notes: Starts with a throwaway profile, so it sees none of your cookies and keeps none.
auth: { type: none }
inputs:
  PLAYWRIGHT_HEADLESS:
    description: Set to true to hide the browser's window.
    required: false
    choices: ["true", "false"]
sources:
  - type: npm
    package: "@playwright/mcp"
    version: 0.0.86
    args:
      - --isolated
      - { when: PLAYWRIGHT_HEADLESS, args: [--headless] }
tools:
  browser_navigate:
    description: Opens an address in the current tab.
  browser_snapshot:
    description: Describes the page as a tree whose elements other tools can refer to.
  browser_click:
    description: Clicks an element.
  browser_type:
    description: Enters text in a field.
  browser_fill_form:
    description: Sets several fields at once.
  browser_select_option:
    description: Picks from a drop-down list.
  browser_take_screenshot:
    description: Makes a picture of the page or of one element.
  browser_evaluate:
    description: Runs a script inside the page.
  browser_run_code_unsafe:
    description: Runs any code in the server's own process, with your rights on this machine.
    safety_level: restricted
  browser_file_upload:
    description: Hands local files to the page's file chooser.
  browser_console_messages:
    description: Shows what the page logged.
  browser_network_requests:
    description: Shows what the page has fetched.
  browser_tabs:
    description: Opens, closes and switches tabs.
  browser_wait_for:
    description: Pauses for a time, or until some text comes or goes.
  browser_close:
    description: Closes the page that is open.
  browser_drag:
    description: Drags one element and drops it on another.
  browser_drop:
    description: Drops local files or data on an element, as if from outside the page.
  browser_emulate_media:
    description: Imitates print, dark mode, high contrast or reduced motion.
  browser_find:
    description: Looks for text or a pattern in the page's snapshot.
  browser_handle_dialog:
    description: Accepts or dismisses an alert, a confirmation or a prompt.
  browser_hover:
    description: Moves the pointer onto an element.
  browser_navigate_back:
    description: Returns to the page before this one.
  browser_network_request:
    description: Returns the headers or the body of one request that the page made.
  browser_press_key:
    description: Sends a key to the page.
  browser_resize:
    description: Gives the window another width and height.
