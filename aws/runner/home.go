package runner

import (
	"fmt"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"
)

// Source is this provider's address.
const Source = "terraform.local/local/elasticache"

// Provider is a program on this machine that the CLI may use.
type Provider struct {
	// Source is the full address, with its host.
	Source string
	// Binary is an absolute path.
	Binary string
	// Version is the one under which init installs it. With none, it is a development override: that needs no init
	// and is never hashed, but each command warns of it.
	Version string
}

// Home stands in for the user's home folder. It holds the CLI's settings, and the only providers that the CLI finds.
type Home struct{ dir string }

const settingsTemplate = `provider_installation {
  dev_overrides {
%s  }
  filesystem_mirror {
    path = %q
  }
}
`

// NewHome fills an empty folder, given by its absolute path. Any number of CLIs may share it.
func NewHome(dir string, providers ...Provider) (Home, error) {
	home := Home{dir}
	if err := os.MkdirAll(home.mirror(), 0o700); err != nil {
		return home, err
	}
	var overrides strings.Builder
	for _, p := range providers {
		folder := filepath.Join(home.mirror(), p.Source, p.Version, runtime.GOOS+"_"+runtime.GOARCH)
		if p.Version == "" {
			folder = filepath.Join(dir, "overrides", p.Source)
			fmt.Fprintf(&overrides, "    %q = %q\n", p.Source, folder)
		}
		if err := p.linkInto(folder); err != nil {
			return home, err
		}
	}
	return home, os.WriteFile(home.settings(), fmt.Appendf(nil, settingsTemplate, overrides.String(), home.mirror()), 0o600)
}

func (p Provider) linkInto(folder string) error {
	if err := os.MkdirAll(folder, 0o700); err != nil {
		return err
	}
	return os.Symlink(p.Binary, filepath.Join(folder, "terraform-provider-"+path.Base(p.Source)))
}

func (h Home) mirror() string   { return filepath.Join(h.dir, "mirror") }
func (h Home) settings() string { return filepath.Join(h.dir, "cli.tfrc") }

func (h Home) environment() map[string]string {
	return map[string]string{
		"HOME":               h.dir,
		"TF_CLI_CONFIG_FILE": h.settings(),
		"CHECKPOINT_DISABLE": "1",
	}
}
