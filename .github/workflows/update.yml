# Opens one pull request for each server that has a new version, after trying that version.
name: Weekly update

on:
  schedule:
    - cron: "47 6 * * 1"
  workflow_dispatch:

permissions:
  contents: read

concurrency: update

jobs:
  find:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    outputs:
      ids: ${{ steps.plan.outputs.ids }}
    steps:
      - uses: actions/checkout@d23441a48e516b6c34aea4fa41551a30e30af803 # v6.1.0
        with:
          persist-credentials: false
      - uses: actions/setup-node@249970729cb0ef3589644e2896645e5dc5ba9c38 # v6.5.0
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm ci
      - name: List the servers that can move
        id: plan
        # It exits 1 if one index is down, which must not hold up the others. A matrix takes 256 jobs.
        run: |
          npm run -s roster -- update --all --dry-run --format json > "$RUNNER_TEMP/plan.json" || true
          node --print '
            const movable = require(process.argv[1]).results.filter(({ outcome }) => outcome === "updated");
            "ids=" + JSON.stringify(movable.slice(0, 256).map(({ id }) => id))
          ' "$RUNNER_TEMP/plan.json" >> "$GITHUB_OUTPUT"
      - name: Show how every pin stands, and fail on one that is gone
        run: npm run -s roster -- outdated

  # This job runs the new version's code. Never give it a secret, a write token, a cache or a runner of your own.
  prove:
    needs: find
    if: ${{ !cancelled() && needs.find.outputs.ids != '' && needs.find.outputs.ids != '[]' }}
    runs-on: ubuntu-latest
    timeout-minutes: 30
    strategy:
      fail-fast: false
      max-parallel: 4
      matrix:
        id: ${{ fromJSON(needs.find.outputs.ids) }}
    steps:
      - uses: actions/checkout@d23441a48e516b6c34aea4fa41551a30e30af803 # v6.1.0
        with:
          persist-credentials: false
      - uses: actions/setup-node@249970729cb0ef3589644e2896645e5dc5ba9c38 # v6.5.0
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm ci
      - name: Install uv, which starts PyPI servers
        run: pipx install uv
      - name: Try the new version
        env:
          ID: ${{ matrix.id }}
        run: npm run -s roster -- update "$ID" --save-proof "$RUNNER_TEMP/proof"
      - uses: actions/upload-artifact@bbbca2ddaa5d8feaa63e36b76fdaad77386f024f # v7.0.0
        with:
          name: proof-${{ matrix.id }}
          path: ${{ runner.temp }}/proof
          retention-days: 1

  # This job has the write token, and runs no server's code. `--from-proof` takes only a lock from the other job.
  propose:
    needs: [find, prove]
    if: ${{ !cancelled() && needs.prove.result != 'skipped' }}
    runs-on: ubuntu-latest
    timeout-minutes: 60
    permissions:
      actions: read
      contents: write
      pull-requests: write
    steps:
      - uses: actions/checkout@d23441a48e516b6c34aea4fa41551a30e30af803 # v6.1.0
        with:
          fetch-depth: 0
          persist-credentials: false
      - uses: actions/setup-node@249970729cb0ef3589644e2896645e5dc5ba9c38 # v6.5.0
        with:
          node-version: 24
          package-manager-cache: false
      - run: npm ci
      - name: Open or refresh a pull request for each server
        env:
          GH_TOKEN: ${{ github.token }}
          IDS: ${{ join(fromJSON(needs.find.outputs.ids), ' ') }}
          # No more are opened while this many are open.
          MOST_OPEN: 5
        run: |
          bot='41898282+github-actions[bot]@users.noreply.github.com'
          base=$(git rev-parse HEAD)
          gh auth setup-git

          # The branches of this repository's own pull requests in a state.
          branches() {
            gh pr list --state "$1" --limit 1000 --json headRefName,isCrossRepository \
              --jq '.[] | select(.isCrossRepository | not) | .headRefName | select(startswith("roster-update/"))'
          }
          patch_of() { git show --format= "$1" | git patch-id --stable | cut -d ' ' -f 1; }

          propose() {
            local id=$1 branch=roster-update/$1 proof=$RUNNER_TEMP/proofs/$1 body=$RUNNER_TEMP/body.md
            local open old
            if ! gh run download "$GITHUB_RUN_ID" --name "proof-$id" --dir "$proof"; then
              echo "$id: its new version did not work; see its job"
              return
            fi
            open=$(branches open)
            if ! grep -qxF "$branch" <<< "$open" && [ "$(grep -c . <<< "$open")" -ge "$MOST_OPEN" ]; then
              echo "$id: waits, since $MOST_OPEN pull requests are open"
              return
            fi
            old=$(git rev-parse --quiet --verify "refs/remotes/origin/$branch" || true)
            if grep -qxF "$branch" <<< "$open" && [ "$(git log -1 --format=%ae "$old")" != "$bot" ]; then
              echo "$id: someone has worked on its pull request, so it is left alone"
              return
            fi

            git switch --quiet --force --detach "$base"
            git clean --quiet --force -d
            npm run -s roster -- update "$id" --from-proof "$proof" | tee "$RUNNER_TEMP/update.txt"
            test "${PIPESTATUS[0]}" = 0
            git add --all
            git -c user.name='github-actions[bot]' -c user.email="$bot" commit --quiet --message "Update $id"
            if [ -n "$old" ] && [ "$(patch_of "$old")" = "$(patch_of HEAD)" ] && branches all | grep -xF "$branch" > /dev/null; then
              echo "$id: this change has been proposed already"
              return
            fi

            : > "$body"
            if grep -q '^unproven ' "$RUNNER_TEMP/update.txt"; then
              printf '**Unproven:** the new version could not be started in CI.\n\n' > "$body"
            fi
            npm run -s roster -- diff --base "$base" --format markdown >> "$body"
            if [ "$(wc -c < "$body")" -gt 60000 ]; then
              head -c 60000 "$body" | sed '$d' > "$body.cut"
              printf '\n**The rest is in the summary of the diff check.**\n' | cat "$body.cut" - > "$body"
            fi
            git push --quiet --force-with-lease="$branch:$old" origin "HEAD:refs/heads/$branch"
            if grep -qxF "$branch" <<< "$open"; then
              gh pr edit "$branch" --body-file "$body"
            else
              gh pr create --head "$branch" --base "$GITHUB_REF_NAME" --title "Update $id" --body-file "$body"
            fi
          }

          # One server's failure must not stop the others.
          set +e
          status=0
          for id in $IDS; do
            (set -e; propose "$id")
            status=$((status | $?))
          done
          exit "$status"
