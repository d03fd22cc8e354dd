package logs_test

import (
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go/service/cloudwatchlogs"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
	"terraform-provider-elasticache/aws/simulator/doubt"
)

const group = "aws_cloudwatch_log_group.test"

func config(arguments ...string) string {
	return "resource \"aws_cloudwatch_log_group\" \"test\" {\n" + strings.Join(arguments, "\n") + "\n}\n"
}

func TestLogGroup(t *testing.T) {
	const name, key = `name = "/cache/Slow"`, `kms_key_id = "arn:aws:kms:us-east-1:123456789012:key/1"`
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(config(name, key, `retention_in_days = 7`, `deletion_protection_enabled = true`, `tags = { a = "1" }`)).
			WantWrites("CreateLogGroup", "PutRetentionPolicy")
		tf.State(group).Want("arn", "arn:aws:logs:us-east-1:123456789012:log-group:/cache/Slow").Want("log_group_class", "STANDARD")
		tf.Plan(config(`name = "other"`), acctest.Fails("deletion_protection_enabled = false"))
		tf.Destroy(acctest.Fails("deletion protection"))

		tf.Apply(config(name, `deletion_protection_enabled = false`, `tags = { b = "2" }`)).
			WantWrites("DeleteRetentionPolicy", "DisassociateKmsKey", "PutLogGroupDeletionProtection", "UntagResource", "TagResource")
		tf.Apply(config(name, key, `log_group_class = "standard"`)).WantWrites("AssociateKmsKey", "UntagResource")
		tf.Plan(config(name, `retention_in_days = 2`), acctest.Fails("retention_in_days"))
		tf.Plan(config(`name = "a b"`), acctest.Fails("name"))

		tf.Apply(config(`name_prefix = "/cache/"`, `log_group_class = "DELIVERY"`), acctest.Replaces(group), acctest.Warns("data is lost"))
		tf.Destroy().WantWrites("DeleteLogGroup")
	})
}

func TestLogGroupIsNeitherTakenOverNorMistaken(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(config(`name = "slow"`, `skip_destroy = true`))
		tf.Destroy().WantWrites()
		tf.Apply(config(`name = "slow"`), acctest.Fails("already exists"))

		tf.Apply(config(`name = "slo"`))
		if _, err := cloudwatchlogs.New(tf.Session(acctest.Region)).DeleteLogGroup(&cloudwatchlogs.DeleteLogGroupInput{LogGroupName: new("slo")}); err != nil {
			t.Fatal(err)
		}
		time.Sleep(time.Minute)
		tf.Plan(config(`name = "slo"`)).WantAction(group, acctest.Create)
	})
}

func TestRemovingARetentionThatIsGoneAlready(t *testing.T) {
	for _, reading := range []*doubt.Reading{doubt.LogsUndoAccepted, doubt.LogsUndoRefused} {
		acctest.RunWith(t, simulator.Options{Readings: doubt.Readings{reading}}, func(t *testing.T, tf *acctest.Terraform) {
			tf.Apply(config(`name = "slow"`, `retention_in_days = 7`))
			in := &cloudwatchlogs.DeleteRetentionPolicyInput{LogGroupName: new("slow")}
			if _, err := cloudwatchlogs.New(tf.Session(acctest.Region)).DeleteRetentionPolicy(in); err != nil {
				t.Fatal(err)
			}
			tf.WithoutRefresh(func() { tf.Apply(config(`name = "slow"`)).WantWrites("DeleteRetentionPolicy") })
		})
	}
}

func TestAccLogGroup(t *testing.T) {
	acctest.RunCLI(t, func(cli *acctest.CLI) []resource.TestStep {
		name := `name = "` + cli.Name + `"`
		return []resource.TestStep{
			{Config: config(name, `retention_in_days = 7`, `tags = { a = "1" }`), Check: resource.TestCheckResourceAttr(group, "retention_in_days", "7")},
			{Config: config(name, `tags = { b = "2" }`), Check: resource.TestCheckResourceAttr(group, "retention_in_days", "0")},
			{ResourceName: group, ImportState: true, ImportStateVerify: true},
		}
	})
}

func TestDefaultTagsThatAreNotYetKnown(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(`
			provider "aws" {
				default_tags {
					tags = { Build = unknown("7") }
				}
			}
			`+config(`name = "slow"`)).Planned(group).Want("tags_all", acctest.Unknown)
		tf.State(group).Want("tags_all.Build", "7")
	})
}
