package acctest

import (
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"terraform-provider-elasticache/aws"
	"terraform-provider-elasticache/aws/simulator"
)

// apiCall matches a call through the SDK, or one that is built by hand.
var apiCall = regexp.MustCompile(`\.([A-Z]\w+?)(?:Pages)?WithContext\b|send\(ctx, [\w.]+, "(\w+)"|Operation\{Name: "(\w+)"`)

var onlyReads = regexp.MustCompile(`:(Describe|List|Get)`)

func actionsInCode(t *testing.T) map[string]bool {
	actions := map[string]bool{}
	folders := map[string]string{"elasticache": "service/elasticache", "ec2": "service/ec2", "kms": "service/kms", "logs": "service/logs", "tag": "conn"}
	for service, path := range folders {
		folder := filepath.Join(Root(), "aws", "internal", path)
		files, _ := filepath.Glob(filepath.Join(folder, "*.go"))
		bySubject, _ := filepath.Glob(filepath.Join(folder, "*", "*.go"))
		for _, file := range slices.DeleteFunc(append(files, bySubject...), func(file string) bool { return strings.HasSuffix(file, "_test.go") }) {
			source, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			for _, match := range apiCall.FindAllStringSubmatch(string(source), -1) {
				actions[service+":"+match[1]+match[2]+match[3]] = true
			}
		}
	}
	delete(actions, "tag:GetCallerIdentity") // that is STS
	delete(actions, "tag:Sleep")
	return actions
}

func TestTheIAMGuideMatchesTheCode(t *testing.T) {
	all, err := policies()
	if err != nil {
		t.Fatal(err)
	}
	called, listed := actionsInCode(t), map[string]bool{}
	covered := []string{"aws_caller_identity", "aws_partition", "aws_region"} // which need no permission
	for _, p := range all {
		covered = append(covered, p.types...)
		for _, statement := range p.Statement {
			for _, action := range statement.Action {
				listed[action] = true
				if !called[action] {
					t.Errorf("the policy of %v allows %s, which the code never calls", p.types, action)
				}
				if statement.Sid == planStatement && !onlyReads.MatchString(action) {
					t.Errorf("the policy of %v allows a plan to call %s", p.types, action)
				}
			}
		}
	}
	for action := range called {
		if !listed[action] {
			t.Errorf("the code calls %s, which no policy in %s allows", action, iamGuide)
		}
	}
	provider := aws.Provider(aws.Options{})
	for _, name := range slices.AppendSeq(slices.Collect(maps.Keys(provider.ResourcesMap)), maps.Keys(provider.DataSourcesMap)) {
		if !slices.Contains(covered, name) {
			t.Errorf("%s has no policy in %s", name, iamGuide)
		}
	}
}

func TestACallOutsideThePolicyFailsATest(t *testing.T) {
	const config = `resource "aws_subnet" "test" {}`
	for _, test := range []struct {
		statement, action string
		allowed           bool
	}{
		{planStatement, "DescribeSubnets", true},
		{planStatement, "CreateSubnet", false},
		{applyStatement, "CreateSubnet", true},
		{applyStatement, "CreateVpc", false},
	} {
		failures := &countingTB{TB: t}
		tf := New(failures, simulator.New(simulator.Options{}))
		tf.requestIDs.Store("1", true)
		tf.checkPermitted(test.statement, config, &Result{Calls: []simulator.Call{{Service: "ec2", Action: test.action, RequestID: "1"}}})
		if allowed := failures.count == 0; allowed != test.allowed {
			t.Errorf("%s under %s: allowed is %t", test.action, test.statement, allowed)
		}
	}
}

type countingTB struct {
	TB
	count int
}

func (c *countingTB) Errorf(string, ...any) { c.count++ }
