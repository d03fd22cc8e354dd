package acctest_test

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-go/tfprotov5"

	"terraform-provider-elasticache/aws/internal/acctest"
)

// wantComplaint runs commands that must fail a test with the fragment, or pass if it is "".
func wantComplaint(t *testing.T, want string, commands func(tf *acctest.Terraform)) {
	t.Helper()
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		var got complaints
		commands(acctest.New(&got, tf.Sim))
		if !strings.Contains(got.String(), want) || (want == "") != (got.Len() == 0) {
			t.Errorf("want %q, got %q", want, got.String())
		}
	})
}

// planEditor is a provider whose plans are changed on their way out.
type planEditor struct {
	tfprotov5.ProviderServer
	ignoresEdits bool
	warning      string
}

func (p planEditor) PlanResourceChange(
	ctx context.Context, req *tfprotov5.PlanResourceChangeRequest,
) (*tfprotov5.PlanResourceChangeResponse, error) {
	resp, err := p.ProviderServer.PlanResourceChange(ctx, req)
	if err != nil {
		return nil, err
	}
	if p.ignoresEdits {
		resp.PlannedState = req.PriorState
	}
	if p.warning != "" {
		warning := &tfprotov5.Diagnostic{Severity: tfprotov5.DiagnosticSeverityWarning, Summary: "About the plan", Detail: p.warning}
		resp.Diagnostics = append(resp.Diagnostics, warning)
	}
	return resp, nil
}

func (p planEditor) around(server tfprotov5.ProviderServer) tfprotov5.ProviderServer {
	p.ProviderServer = server
	return p
}

// Every plan of this provider is empty, so that no other promise is broken.
func TestAnIgnoredEditFailsTheTest(t *testing.T) {
	const ignored = `an edit is ignored: aws_elasticache_subnet_group.test: description is configured as "second", but is "first"`
	for warning, want := range map[string]string{
		"":                           ignored,
		"description changes now.":   ignored,
		"name has no effect here.":   ignored,
		"description has no effect.": "",
	} {
		wantComplaint(t, want, func(tf *acctest.Terraform) {
			tf.Apply(subnetGroupConfig("one", `"first"`))
			tf.WrapProvider(planEditor{ignoresEdits: true, warning: warning}.around)
			tf.Apply(subnetGroupConfig("one", `"second"`), acctest.MayWarn(warning)).WantEmpty()
		})
	}
}

func TestAnExpectationExcusesOnlyItsOwnSentence(t *testing.T) {
	const further = "does not expect:\naws_elasticache_subnet_group.test: subnet_ids may go."
	for _, c := range []struct {
		expect acctest.Expectation
		want   string
	}{
		{acctest.Warns("description changes"), further},
		{acctest.MayWarn("description changes"), further},
		{acctest.MayWarnOfEdits(), further},
		{acctest.Warns("description changes", "may go"), ""},
	} {
		wantComplaint(t, c.want, func(tf *acctest.Terraform) {
			tf.Apply(subnetGroupConfig("one", `"first"`))
			tf.WrapProvider(planEditor{warning: "description changes now.\nsubnet_ids may go."}.around)
			tf.Plan(subnetGroupConfig("one", `"second"`), c.expect)
		})
	}
}

func TestOnlyWhatADatastoreDecidesMayDriftOnItsMember(t *testing.T) {
	config := func(nodeType string) string {
		return fmt.Sprintf(`
resource "aws_elasticache_replication_group" "primary" {
  replication_group_id = "primary"
  description          = "first"
  node_type            = "cache.m6g.large"
  lifecycle { ignore_changes = [description] }
}
resource "aws_elasticache_global_replication_group" "test" {
  global_replication_group_id_suffix = "test"
  primary_replication_group_id       = aws_elasticache_replication_group.primary.id
  cache_node_type                    = %q
}`, nodeType)
	}
	for meddles, want := range map[bool]string{false: "", true: `description: "first" -> "outside"`} {
		wantComplaint(t, want, func(tf *acctest.Terraform) {
			tf.Apply(config("cache.m6g.large"))
			tf.Apply(config("cache.m6g.xlarge"), acctest.Warns("move every member"), acctest.BeforeChecks(func() {
				if meddles {
					tf.SettleOutside(tf.ElastiCache().ModifyReplicationGroup(&elasticache.ModifyReplicationGroupInput{
						ReplicationGroupId:          new("primary"),
						ReplicationGroupDescription: new("outside"),
					}))
				}
			}))
		})
	}
}

func TestAnExpectedDifferenceMustBeThereAndBeTheOnlyOne(t *testing.T) {
	const address = "aws_elasticache_subnet_group.test"
	const config = `resource "aws_elasticache_subnet_group" "test" {
  name        = "test"
  description = "ours"
  subnet_ids  = ["subnet-0000000a"]
}`
	redescribed := elasticache.ModifyCacheSubnetGroupInput{CacheSubnetGroupDescription: new("theirs")}
	alsoMoved := redescribed
	alsoMoved.SubnetIds = []*string{new("subnet-0000000b")}
	drifts, stillPlans := acctest.Drifts(address, "description"), acctest.StillPlans(address, "description")

	for _, c := range []struct {
		outside   *elasticache.ModifyCacheSubnetGroupInput
		expect    []acctest.Expectation
		complaint string
	}{
		{&redescribed, []acctest.Expectation{drifts, stillPlans}, ""},
		{&redescribed, []acctest.Expectation{drifts}, "the plan is not empty"},
		{&redescribed, []acctest.Expectation{stillPlans}, "plan -refresh-only is not empty"},
		{&alsoMoved, []acctest.Expectation{drifts, stillPlans}, "got [description subnet_ids]"},
		{nil, []acctest.Expectation{acctest.ImportDiffers(address, "description")}, "want an import to differ in description"},
		{nil, []acctest.Expectation{drifts}, "want the refresh after the apply to change [description]"},
		{nil, []acctest.Expectation{stillPlans}, "want the plan after the apply to change [description]"},
	} {
		wantComplaint(t, c.complaint, func(tf *acctest.Terraform) {
			tf.Apply(config, append(c.expect, acctest.BeforeChecks(func() {
				if c.outside != nil {
					c.outside.CacheSubnetGroupName = new("test")
					tf.SettleOutside(tf.ElastiCache().ModifyCacheSubnetGroup(c.outside))
				}
			}))...)
		})
	}
}
