# Run through `make dist`, which sets VERSION and the flags that make a build reproducible.
# A provider's archive holds just what `make install` installs, so that one checksum serves both.
version: 2
project_name: terraform-provider-elasticache

snapshot:
  version_template: "{{ .Env.VERSION }}"

builds:
  - &build
    id: provider
    main: .
    binary: "{{ .ProjectName }}_v{{ .Version }}"
    env: [CGO_ENABLED=0]
    ldflags: ["-s -w -X main.version={{ .Version }}"]
    # The archives have a fixed time, since GoReleaser does not read the commit's in a checkout that has no remote.
    mod_timestamp: "1767225600"
    targets: [linux_amd64, linux_arm64, darwin_amd64, darwin_arm64, windows_amd64, windows_arm64]
  - <<: *build
    id: awssim
    main: ./scripts/awssim
    binary: awssim

archives:
  - &archive
    id: provider
    ids: [provider]
    formats: [zip]
    name_template: "{{ .ProjectName }}_{{ .Version }}_{{ .Os }}_{{ .Arch }}"
    builds_info:
      mode: 0o755
    files:
      - src: LICENSE
        info:
          mode: 0o644
          mtime: "2026-01-01T00:00:00Z"
  - <<: *archive
    id: awssim
    ids: [awssim]
    name_template: "awssim_{{ .Version }}_{{ .Os }}_{{ .Arch }}"

checksum:
  name_template: "{{ .ProjectName }}_{{ .Version }}_SHA256SUMS"
  extra_files:
    - glob: terraform-registry-manifest.json
      name_template: "{{ .ProjectName }}_{{ .Version }}_manifest.json"

changelog:
  disable: true

release:
  disable: true
