package adopt

import (
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/hashicorp/hcl/v2"
	"github.com/hashicorp/hcl/v2/hclsyntax"
	hcljson "github.com/hashicorp/hcl/v2/json"
)

// sourceFile is one of the user's files.
type sourceFile struct {
	name    string
	shown   string // the path from the root module, for messages
	content []byte
	mode    fs.FileMode
}

var (
	configurationName = regexp.MustCompile(`^([^.].*)\.(tf|tofu)(\.json)?$`)
	overrideName      = regexp.MustCompile(`(^|_)override\.(tf|tofu)(\.json)?$`)
)

// readFiles reads the files of dir whose names match, in the order of their names.
func readFiles(w *workspace, dir string, pattern *regexp.Regexp) ([]*sourceFile, error) {
	entries, err := os.ReadDir(dir)
	if err != nil {
		return nil, err
	}
	var files []*sourceFile
	for _, entry := range entries {
		name := entry.Name()
		if !pattern.MatchString(name) || slices.Contains(generatedNames, name) {
			continue
		}
		path := filepath.Join(dir, name)
		info, err := os.Stat(path)
		if err != nil {
			return nil, err
		}
		if !info.Mode().IsRegular() {
			continue
		}
		content, err := os.ReadFile(path)
		if err != nil {
			return nil, err
		}
		files = append(files, &sourceFile{name: name, shown: w.relative(path), content: content, mode: info.Mode().Perm()})
	}
	return files, nil
}

// seenBy keeps the files that the CLI loads, with override files last. Terraform ignores .tofu files;
// for OpenTofu each one hides the .tf file of the same name.
func seenBy(c cli, all []*sourceFile) ([]*sourceFile, error) {
	present := map[string]bool{}
	for _, f := range all {
		present[f.name] = true
	}
	var primary, overrides []*sourceFile
	for _, f := range all {
		tofuName := configurationName.ReplaceAllString(f.name, "${1}.tofu${3}")
		switch forTofu := f.name == tofuName; {
		case forTofu && c == "":
			return nil, fmt.Errorf("only OpenTofu reads %s, and no lock file shows which CLI runs this stack: add -cli tofu or -cli terraform", f.shown)
		case forTofu && c != tofu, !forTofu && c == tofu && present[tofuName]:
		case f.isOverride():
			overrides = append(overrides, f)
		default:
			primary = append(primary, f)
		}
	}
	return append(primary, overrides...), nil
}

func (f *sourceFile) isOverride() bool { return overrideName.MatchString(f.name) }
func (f *sourceFile) isJSON() bool     { return strings.HasSuffix(f.name, ".json") }

func (f *sourceFile) parse() (*hcl.File, hcl.Diagnostics) {
	if f.isJSON() {
		return hcljson.Parse(f.content, f.shown)
	}
	return hclsyntax.ParseConfig(f.content, f.shown, hcl.InitialPos)
}

func (f *sourceFile) text(r hcl.Range) string { return string(r.SliceBytes(f.content)) }

// reader picks what adopt needs out of one file, in either syntax, and collects the faults it meets.
type reader struct {
	*sourceFile
	diags hcl.Diagnostics
}

func (r *reader) note(diags hcl.Diagnostics) { r.diags = append(r.diags, diags...) }

func (r *reader) blocks(body hcl.Body, headers ...hcl.BlockHeaderSchema) hcl.Blocks {
	content, _, diags := body.PartialContent(&hcl.BodySchema{Blocks: headers})
	r.note(diags)
	return content.Blocks
}

func header(blockType string, labels ...string) hcl.BlockHeaderSchema {
	return hcl.BlockHeaderSchema{Type: blockType, LabelNames: labels}
}

// attribute returns nil if the body does not set it.
func (r *reader) attribute(body hcl.Body, name string) *hcl.Attribute {
	content, _, diags := body.PartialContent(&hcl.BodySchema{Attributes: []hcl.AttributeSchema{{Name: name}}})
	r.note(diags)
	return content.Attributes[name]
}
