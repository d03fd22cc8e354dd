# A tag such as v0.2.0 makes a release. The secret GPG_PRIVATE_KEY, an armoured key with no passphrase, signs it.
name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

jobs:
  check:
    uses: ./.github/workflows/ci.yml

  release:
    needs: check
    runs-on: ubuntu-latest
    timeout-minutes: 90
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: The tag is the version that make install builds
        run: grep -Fx "VERSION ?= ${GITHUB_REF_NAME#v}" GNUmakefile
      - name: Take the notes from the changelog
        run: |
          awk -v heading="## ${GITHUB_REF_NAME#v}" '/^## / { wanted = $0 == heading; next } wanted' CHANGELOG.md >"$RUNNER_TEMP/notes.md"
          test -s "$RUNNER_TEMP/notes.md"
      - uses: actions/setup-go@v5
        with:
          go-version-file: go.mod
          cache: false
      - uses: mamba-org/setup-micromamba@v2
        with:
          init-shell: none
      - run: make dist-check
      - name: Import the signing key, if there is one
        env:
          GPG_PRIVATE_KEY: ${{ secrets.GPG_PRIVATE_KEY }}
        run: |
          if [[ -n $GPG_PRIVATE_KEY ]]; then
            gpg --batch --import <<<"$GPG_PRIVATE_KEY"
            gpg --list-secret-keys --with-colons | awk -F: '$1 == "fpr" && !seen++ { print "SIGNING_KEY=" $10 }' >>"$GITHUB_ENV"
          fi
      - run: make dist
      - name: Publish
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          tar -C dist -czf dist/mirror.tar.gz mirror
          gh release create "$GITHUB_REF_NAME" --verify-tag --notes-file "$RUNNER_TEMP/notes.md" \
            dist/*.zip dist/*_SHA256SUMS* dist/*_manifest.json dist/terraform.lock.hcl dist/mirror.tar.gz
