package snapshot_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go/aws"
	sdk "github.com/aws/aws-sdk-go/service/elasticache"
	"github.com/hashicorp/terraform-plugin-testing/helper/resource"

	"terraform-provider-elasticache/aws/internal/acctest"
	"terraform-provider-elasticache/aws/simulator"
)

const (
	snapshotAddress           = "aws_elasticache_snapshot.test"
	serverlessSnapshotAddress = "aws_elasticache_serverless_cache_snapshot.test"
	serverlessAddress         = "aws_elasticache_serverless_cache.test"
	twoShards                 = "num_node_groups = 2\nreplicas_per_node_group = 1"
	someKeyID                 = "11111111-2222-3333-4444-555555555555"
	someKeyARN                = "arn:aws:kms:us-east-1:123456789012:key/" + someKeyID
	ofSourceGroup             = "replication_group_id = aws_elasticache_replication_group.source.id"
)

func TestGroupIsRestoredFromItsSnapshot(t *testing.T) {
	for name, test := range map[string]struct{ size, sent string }{
		"one node":     {"", "CacheClusterId=source-001"},
		"a replica":    {"num_cache_clusters = 2", "CacheClusterId=source-002"},
		"cluster mode": {twoShards, "ReplicationGroupId=source"},
	} {
		t.Run(name, func(t *testing.T) {
			acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
				made := tf.Apply(acctest.SmallGroup("source", test.size) + acctest.Snapshot(ofSourceGroup) +
					acctest.SmallGroup("copy", test.size, "snapshot_name = "+snapshotAddress+".id"))
				made.WantParameters("CreateSnapshot", nil, test.sent+" SnapshotName=saved")
				if hidden, _ := tf.Sim.Region(acctest.Region).Inspect("replicationgroup", "copy"); !strings.Contains(hidden.RestoredFrom, "saved") {
					t.Errorf("the copy is not from the snapshot: %+v", hidden)
				}
				tf.State(snapshotAddress).Want("snapshot_type", "manual").Want("node_type", "cache.t4g.small")
				tf.Destroy()
			})
		})
	}
}

func TestSnapshotOfAClusterTakesAKeyAndTags(t *testing.T) {
	const cluster = `resource "aws_elasticache_cluster" "source" {
		cluster_id = "source"
		engine     = "redis"
		node_type  = "cache.t4g.small"
	}
	`
	const source, key = "cache_cluster_id = aws_elasticache_cluster.source.id", `kms_key_id = "` + someKeyID + `"`
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Plan(acctest.Snapshot(), acctest.Fails("replication_group_id or cache_cluster_id"))
		tf.Apply(cluster + acctest.Snapshot(source, key, `tags = { a = "1" }`))
		tf.State(snapshotAddress).Want("kms_key_id", someKeyARN)
		tf.Apply(cluster+acctest.Snapshot(source, key, `tags = { b = "2" }`)).WantWrites("RemoveTagsFromResource", "AddTagsToResource")
	})
}

func TestSnapshotOutlivesItsSource(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		tf.Apply(acctest.SmallGroup("source") + acctest.Snapshot(ofSourceGroup))
		tf.Apply(acctest.SmallGroup("source", "port = 7000")+acctest.Snapshot(ofSourceGroup),
			acctest.Replaces("aws_elasticache_replication_group.source"), acctest.Warns("not known yet")).
			WantAction(snapshotAddress, acctest.NoOp)
		tf.Apply(acctest.Snapshot(`replication_group_id = "Source"`)).WantAction(snapshotAddress, acctest.NoOp)
		tf.Plan(acctest.Snapshot(`replication_group_id = "other"`), acctest.Warns("so it stays as it is")).WantEmpty()
	})
}

func TestSnapshotsStayWhileTheirSourcesAreUnknown(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		sources := acctest.SmallGroup("source") + acctest.ServerlessCache("valkey")
		tf.Apply(sources + acctest.Snapshot(ofSourceGroup) + acctest.ServerlessSnapshot(serverlessAddress+".id"))
		for _, source := range []string{`replication_group_id = unknown("source")`, `cache_cluster_id = unknown("source-001")`} {
			config := sources + acctest.Snapshot(source) + acctest.ServerlessSnapshot(`unknown("test")`)
			tf.Apply(config, acctest.Warns("not known yet")).WantEmpty()
		}
	})
}

func TestSourceThatAWSDoesNotNameIsNotEditedSilently(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		group := acctest.SmallGroup("source", twoShards)
		tf.Apply(group + acctest.Snapshot(ofSourceGroup))
		tf.Plan(group+acctest.Snapshot(`cache_cluster_id = "other"`), acctest.Warns("cache_cluster_id", "-replace")).WantEmpty()
	})
}

func TestSnapshotsWaitOutABackupAndSurviveLostReplies(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		sources := acctest.SmallGroup("source") + acctest.ServerlessCache("valkey")
		tf.Apply(sources)
		acctest.MustSucceed(t, tf.Sim.Region(acctest.Region).Backup("source"))
		for _, action := range []string{"CreateSnapshot", "DeleteSnapshot", "CreateServerlessCacheSnapshot", "DeleteServerlessCacheSnapshot"} {
			tf.Sim.Inject(simulator.Fault{Kind: simulator.Drop, Action: action, After: true})
		}
		tf.Apply(sources + acctest.Snapshot(ofSourceGroup) + acctest.ServerlessSnapshot(serverlessAddress+".id"))
		tf.Destroy()
	})
}

func TestServerlessCacheIsRestoredFromItsSnapshot(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		config := func(tags string) string {
			return acctest.ServerlessCache("valkey") + acctest.ServerlessSnapshot(serverlessAddress+".name", tags, `kms_key_id = "alias/saved"`) + `
			resource "aws_elasticache_serverless_cache" "copy" {
				name                     = "copy"
				engine                   = "valkey"
				snapshot_arns_to_restore = [aws_elasticache_serverless_cache_snapshot.test.arn]
			}`
		}
		tf.Apply(config(""))
		if hidden, _ := tf.Sim.Region(acctest.Region).Inspect("serverlesscache", "copy"); !strings.Contains(hidden.RestoredFrom, "saved") {
			t.Errorf("the copy is not from the snapshot: %+v", hidden)
		}
		tf.Apply(config(`tags = { a = "1" }`)).WantWrites("AddTagsToResource")
		tf.State(serverlessSnapshotAddress).Want("engine", "valkey").Want("status", "available")
		tf.Destroy()
	})
}

func TestSnapshotDataSourcesPickTheMostRecentPastOnePage(t *testing.T) {
	acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
		sources := acctest.SmallGroup("source") + acctest.SmallGroup("other") + acctest.ServerlessCache("valkey")
		tf.Apply(sources)
		take := func(name, member string) {
			_, err := tf.ElastiCache().CreateSnapshot(&sdk.CreateSnapshotInput{SnapshotName: &name, CacheClusterId: &member})
			acctest.MustSucceed(t, err)
			_, err = tf.ElastiCache().CreateServerlessCacheSnapshot(&sdk.CreateServerlessCacheSnapshotInput{
				ServerlessCacheSnapshotName: &name,
				ServerlessCacheName:         aws.String("test"),
			})
			acctest.MustSucceed(t, err)
		}
		// The newest is neither first nor last by name, nor on the first page.
		for i := range 60 {
			take(fmt.Sprintf("s%02d", (i+56)%60), "source-001")
			time.Sleep(2 * time.Hour)
		}
		take("unfinished", "other-001")

		find := func(kind, arguments string) string {
			return sources + fmt.Sprintf("data \"aws_elasticache_%s\" \"test\" {\n%s\n}\n"+
				"output \"name\" { value = data.aws_elasticache_%[1]s.test.id }", kind, arguments)
		}
		for kind, source := range map[string]string{
			"snapshot":                  `replication_group_id = "Source"`,
			"serverless_cache_snapshot": `serverless_cache_name = "Test"`,
		} {
			tf.Plan(find(kind, source+"\nmost_recent = true")).Planned("output.name").Want("", "s55")
			tf.Plan(find(kind, `name = "S07"`)).Planned("output.name").Want("", "s07")
			tf.Plan(find(kind, source), acctest.Fails("60 ", "most_recent"))
			tf.Plan(find(kind, source+"\nsnapshot_type = \"automated\""), acctest.Fails("matches"))
			tf.Plan(find(kind, `name = "absent"`), acctest.Fails("not found"))
		}
	})
}

func TestAccSnapshots(t *testing.T) {
	acctest.RunCLI(t, func(cli *acctest.CLI) []resource.TestStep {
		config := acctest.SmallGroup("source") + acctest.Snapshot(ofSourceGroup) + acctest.ServerlessCache("valkey") +
			acctest.ServerlessSnapshot(serverlessAddress+".id") + `
		data "aws_elasticache_snapshot" "test" {
			replication_group_id = aws_elasticache_snapshot.test.replication_group_id
			most_recent          = true
		}
		data "aws_elasticache_serverless_cache_snapshot" "test" { name = aws_elasticache_serverless_cache_snapshot.test.id }`
		named := func(suffix string) string { return fmt.Sprintf("= %q", cli.Name+suffix) }
		return []resource.TestStep{{
			Config: strings.NewReplacer(`= "source"`, named(""), `= "Saved"`, named("-saved"), `= "test"`, named("-serverless")).Replace(config),
			Check: resource.ComposeTestCheckFunc(
				resource.TestCheckResourceAttrPair("data."+snapshotAddress, "arn", snapshotAddress, "arn"),
				resource.TestCheckResourceAttrPair("data."+serverlessSnapshotAddress, "create_time", serverlessSnapshotAddress, "create_time")),
		}}
	})
}
