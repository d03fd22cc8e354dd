package subnet_test

import (
	"fmt"
	"strings"
	"testing"

	sdk "github.com/aws/aws-sdk-go/service/elasticache"

	"terraform-provider-elasticache/aws/internal/acctest"
)

const (
	group = "aws_elasticache_subnet_group.test"

	inA     = `subnet_ids = ["subnet-0000000a"]`
	inB     = `subnet_ids = ["subnet-0000000b"]`
	inAAndB = `subnet_ids = ["subnet-0000000a", "subnet-0000000b"]`
)

func groupWith(lines ...string) string {
	return "resource \"aws_elasticache_subnet_group\" \"test\" {\n" + strings.Join(lines, "\n") + "\n}\n"
}

func TestSubnetsAndDescriptionChangeInPlace(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		const named = `name = "Test"`
		tf.Apply(groupWith(named, inA))
		tf.State(group).Want("id", "test").Want("description", "Managed by Terraform")

		grown := tf.Apply(groupWith(named, inAAndB, `description = ""`)).WantWrites("ModifyCacheSubnetGroup")
		grown.Planned(group).Want("vpc_id", "vpc-00000000")
		tf.Apply(groupWith(named, inA))
		tf.Apply(groupWith(named, inB)).Planned(group).Want("vpc_id", acctest.Unknown)
		tf.Destroy()
	})
}

func TestPrefixReplacesOnlyAGroupThatItDoesNotFit(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		tf.Apply(groupWith(`name_prefix = "Caches-"`, inA))
		tf.Apply(groupWith(`name_prefix = "cache"`, inA)).WantWrites()
		tf.Apply(groupWith(`name_prefix = "other-"`, inA), acctest.Replaces(group))
		tf.Plan(groupWith(`name_prefix = "other-"`, `name = "test"`, inA), acctest.Fails("does not start with name_prefix"))
	})
}

func TestRenamedGroupTakesItsCachesAlongInOneApply(t *testing.T) {
	const replicated, cluster = "aws_elasticache_replication_group.test", "aws_elasticache_cluster.test"
	for _, argument := range []string{"name", "name_prefix"} {
		for _, attribute := range []string{"id", "name"} {
			reference := "subnet_group_name = " + group + "." + attribute
			config := func(name, subnets string) string {
				return groupWith(fmt.Sprintf("%s = %q", argument, name), subnets) + acctest.SmallGroup("test", reference) +
					`resource "aws_elasticache_cluster" "test" {
						cluster_id = "memcached"
						engine     = "memcached"
						node_type  = "cache.t4g.small"
						` + reference + "\n}"
			}
			t.Run(argument+" by "+attribute, func(t *testing.T) {
				acctest.Run(t, func(t *testing.T, tf *acctest.Terraform) {
					tf.Apply(config("first", inA))
					tf.Apply(config("first", inAAndB)).WantWrites("ModifyCacheSubnetGroup")

					renamed := tf.Apply(config("second", inAAndB), acctest.Replaces(group, replicated, cluster), acctest.Warns("data is lost"))
					for _, cache := range []string{replicated, cluster} {
						tf.State(cache).Want("subnet_group_name", tf.State(group).String("id"))
					}
					if renamed.Elapsed > 10*acctest.Transition {
						t.Errorf("the apply took %s", renamed.Elapsed)
					}
				})
			})
		}
	}
}

// On a new object an empty description means the default one.
func TestEmptyDescriptionStaysEmpty(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		tf.SettleOutside(tf.ElastiCache().CreateCacheSubnetGroup(&sdk.CreateCacheSubnetGroupInput{
			CacheSubnetGroupName:        new("test"),
			CacheSubnetGroupDescription: new(" "),
			SubnetIds:                   []*string{new("subnet-0000000a")},
		}))
		config := groupWith(`name = "test"`, inA, `description = ""`)
		tf.Import(config, group, "test")
		tf.Apply(config).WantEmpty().WantWrites()

		tf.Apply(groupWith(`name = "test"`, `subnet_ids = ["subnet-0000000b"]`, `description = ""`)).WantWrites("ModifyCacheSubnetGroup")
		tf.State(group).Want("description", " ")
	})
}

func TestDefaultGroupIsNeitherTaggedNorDeleted(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		config := groupWith(`name = "default"`, inA, `tags = { a = "b" }`, "lifecycle { ignore_changes = [description, subnet_ids] }")
		tf.Import(config, group, "default")
		tf.Plan(config, acctest.Warns("tags has no effect")).WantEmpty()
		tf.Destroy(acctest.Warns("only forgets", "AWS provides it")).WantWrites()
	})
}

func TestDataSource(t *testing.T) {
	acctest.Run(t, func(_ *testing.T, tf *acctest.Terraform) {
		tf.Apply(groupWith(`name = "test"`, inA, `tags = { a = "b" }`) + `
			data "aws_elasticache_subnet_group" "test" { name = upper(aws_elasticache_subnet_group.test.id) }
			data "aws_elasticache_subnet_group" "default" { name = "default" }`)
		tf.State("data."+group).Want("id", "test").Want("subnet_ids", []string{"subnet-0000000a"}).Want("tags.a", "b")
		tf.State("data.aws_elasticache_subnet_group.default").Want("vpc_id", "vpc-00000000")
	})
}
