package adopt

import (
	"cmp"
	"fmt"
	"runtime"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"golang.org/x/sync/errgroup"
)

// maxModuleCalls stops a tree of modules that doubles at every level.
const maxModuleCalls = 100_000

// stack is a root module and every module that it calls.
type stack struct {
	*workspace
	// modules has one entry for each directory, however often it is called. The root is first.
	modules []*module
}

// visit is one place in the tree of module calls.
type visit struct {
	key    string // the dotted names of the calls that lead here
	module *module
	caller *visit
}

// readStack follows the calls in the configuration, because the record that `init` keeps also lists
// modules that are no longer called. It goes level by level, to parse each level in parallel.
func readStack(w *workspace) (*stack, error) {
	installed, err := w.installedModules()
	if err != nil {
		return nil, err
	}
	root := newModule(w.root)
	s := &stack{workspace: w, modules: []*module{root}}
	byDir := map[string]*module{w.root: root}

	level, loaded, calls := []*visit{{module: root}}, 0, 0
	for len(level) > 0 {
		if err := s.load(s.modules[loaded:]); err != nil {
			return nil, err
		}
		loaded = len(s.modules)

		var next []*visit
		var diags hcl.Diagnostics
		for _, parent := range level {
			for _, call := range inOrder(parent.module.calls) {
				if calls++; calls > maxModuleCalls {
					return nil, fmt.Errorf("the stack has more than %d module calls, the most that adopt reads", maxModuleCalls)
				}
				key := strings.TrimPrefix(parent.key+"."+call.name, ".")
				dir, diag := s.locate(parent, call, installed[key])
				if diag != nil {
					diags = append(diags, diag)
					continue
				}
				if byDir[dir] == nil {
					byDir[dir] = newModule(dir)
					byDir[dir].key = key
					s.modules = append(s.modules, byDir[dir])
				}
				if !slices.Contains(call.children, byDir[dir]) {
					call.children = append(call.children, byDir[dir])
				}
				next = append(next, &visit{key: key, module: byDir[dir], caller: parent})
			}
		}
		if diags.HasErrors() {
			return nil, diags
		}
		level = next
	}

	if len(root.files) == 0 {
		return nil, fmt.Errorf("%s holds no configuration files for %s: name the directory of the root module", w.argument, w.cli)
	}
	return s, nil
}

func (s *stack) load(modules []*module) error {
	var group errgroup.Group
	group.SetLimit(runtime.GOMAXPROCS(0))
	found := make([]hcl.Diagnostics, len(modules))
	for i, m := range modules {
		group.Go(func() (err error) {
			found[i], err = m.load(s.workspace)
			return err
		})
	}
	if err := group.Wait(); err != nil {
		return err
	}
	return asError(slices.Concat(found...))
}

func asError(diags hcl.Diagnostics) error {
	if diags.HasErrors() {
		return diags
	}
	return nil
}

// locate finds the directory of a called module. A local module needs no `init`.
func (s *stack) locate(parent *visit, c *call, installedDir string) (string, *hcl.Diagnostic) {
	dir, local := c.localDir(parent.module)
	if !local {
		dir = installedDir
	}
	resolved, err := realPath(dir)
	switch {
	case local && err != nil:
		return "", refusal(c.at, "Module not found", "Module %q cannot be read: %s.", c.name, err)
	case dir == "" || err != nil:
		return "", refusal(c.at, "Module not installed",
			"Module %q is not in %s. Run `%s`, which installs it.", c.name, s.relative(s.dataDir), initCommand)
	}
	for ancestor := parent; ancestor != nil; ancestor = ancestor.caller {
		if ancestor.module.dir == resolved {
			return "", refusal(c.at, "Module calls itself", "Module %q leads back to %s.", c.name, s.relative(resolved))
		}
	}
	return resolved, nil
}

// localDirs gives the root and the local modules that it leads to, as far as they can be read.
func localDirs(w *workspace) []string {
	lenient := *w
	lenient.cli = cmp.Or(w.cli, tofu) // which reads the files of both
	dirs := []string{w.root}
	for i := 0; i < len(dirs); i++ {
		m := newModule(dirs[i])
		_, _ = m.load(&lenient) // what it could read is enough
		for _, c := range m.calls {
			dir, isLocal := c.localDir(m)
			if resolved, err := realPath(dir); isLocal && err == nil && !slices.Contains(dirs, resolved) {
				dirs = append(dirs, resolved)
			}
		}
	}
	return dirs
}

func (s *stack) rootModule() *module { return s.modules[0] }
