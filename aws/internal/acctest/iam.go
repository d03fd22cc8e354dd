package acctest

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
)

const iamGuide = "website/docs/guides/iam.html.markdown"

// The statements of a policy. An apply has both.
const (
	planStatement  = "Plan"
	applyStatement = "Apply"
)

// policy is one section of the IAM guide.
type policy struct {
	types     []string
	Statement []struct {
		Sid    string
		Action []string
	}
}

var typeNames = regexp.MustCompile(`\baws_[a-z0-9_]+`)

var policies = sync.OnceValues(func() ([]policy, error) {
	guide, err := os.ReadFile(filepath.Join(Root(), iamGuide))
	if err != nil {
		return nil, err
	}
	var all []policy
	for _, section := range strings.Split(string(guide), "\n### ")[1:] {
		prose, document, _ := strings.Cut(section, "```json")
		p := policy{types: typeNames.FindAllString(prose, -1)}
		if err := json.NewDecoder(strings.NewReader(document)).Decode(&p); err != nil {
			return nil, fmt.Errorf("%s: the policy of %v: %w", iamGuide, p.types, err)
		}
		all = append(all, p)
	}
	return all, nil
})

func (p policy) allows(statement, action string) bool {
	for _, s := range p.Statement {
		applies := s.Sid == statement || s.Sid == planStatement
		if applies && slices.Contains(s.Action, action) {
			return true
		}
	}
	return false
}

// checkPermitted holds the provider's calls to the IAM guide's policies for the types in use.
func (tf *Terraform) checkPermitted(statement, config string, result *Result) {
	tf.t.Helper()
	all, err := policies()
	if err != nil {
		tf.t.Fatalf("%v", err)
	}
	addresses := slices.AppendSeq(tf.Addresses(), maps.Keys(result.Changes))
	types := typeNames.FindAllString(config+" "+strings.Join(addresses, " "), -1)
	attached := slices.DeleteFunc(slices.Clone(all), func(p policy) bool {
		return !slices.ContainsFunc(p.types, func(name string) bool { return slices.Contains(types, name) })
	})
	for _, call := range result.Calls {
		_, byProvider := tf.requestIDs.Load(call.RequestID)
		action := strings.Replace(call.Service, "tagging", "tag", 1) + ":" + call.Action // IAM has a name of its own for that one
		if byProvider && call.Service != "sts" && !slices.ContainsFunc(attached, func(p policy) bool { return p.allows(statement, action) }) {
			tf.t.Errorf("the provider called %s; add it to the %s statement of its type in %s", action, statement, iamGuide)
			return
		}
	}
}
