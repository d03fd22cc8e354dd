package backup_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"terraform-provider-elasticache/aws/internal/acctest"
)

const otherVPC = `
resource "aws_vpc" "other" { cidr_block = "10.9.0.0/16" }
resource "aws_security_group" "other" {
	name   = "other"
	vpc_id = aws_vpc.other.id
}
resource "aws_subnet" "four" {
	vpc_id     = aws_vpc.other.id
	cidr_block = "10.9.0.0/24"
}
resource "aws_elasticache_subnet_group" "four" {
	name       = "four"
	subnet_ids = [aws_subnet.four.id]
}
resource "aws_elasticache_subnet_group" "narrow" {
	name       = "narrow"
	subnet_ids = ["subnet-0000000a"]
}
resource "aws_elasticache_parameter_group" "six" {
	name   = "six"
	family = "redis6.x"
}
resource "aws_elasticache_parameter_group" "sharded" {
	name   = "sharded"
	family = "redis7"
	parameter {
		name  = "cluster-enabled"
		value = "yes"
	}
}
resource "aws_elasticache_user_group" "valkey" {
	user_group_id = "valkey"
	engine        = "valkey"
}
`

func TestAWrongNameDeletesNothing(t *testing.T) {
	const tls = "transit_encryption_enabled = true\n"
	shared := map[string]string{
		`subnet_group_name = "typo"`:                            `the subnet group "typo", which does not exist`,
		`parameter_group_name = "typo"`:                         `the parameter group "typo", which does not exist`,
		`snapshot_name = "typo"`:                                `the snapshot "typo", which does not exist`,
		`security_group_ids = ["sg-0123456789abcdef0"]`:         "which does not exist",
		`security_group_ids = [aws_security_group.other.id]`:    "but the cache would be in vpc-00000000",
		`parameter_group_name = "six"`:                          "is of the family redis6.x",
		"network_type = \"ipv6\"\nsubnet_group_name = \"four\"": "it can only be ipv4",
		`engine_version = "6.1"`:                                "AWS does not offer redis 6.1",
		`parameter_group_name = "default.redis77"`:              "is of the family redis77",
	}
	wrong := map[string]map[string]string{
		group.name: {
			tls + `user_group_ids = ["typo"]`:                                                `the user group "typo", which does not exist`,
			tls + `user_group_ids = ["valkey"]`:                                              "is for Valkey only",
			"subnet_group_name = \"narrow\"\npreferred_cache_cluster_azs = [\"us-east-1b\"]": "has subnets only in us-east-1a",
			"subnet_group_name = \"narrow\"\nnum_cache_clusters = 2\nautomatic_failover_enabled = true\nmulti_az_enabled = true": "needs two zones",
			"parameter_group_name = \"sharded\"\ncluster_mode = \"disabled\"":                                                    "disagrees with cluster_mode",
			`global_replication_group_id = "abcde-typo"`:                                                                         "which does not exist",
			`serverless_cache_snapshot_name = "typo"`:                                                                            "which does not exist",
		},
		cluster.name: {
			`parameter_group_name = "sharded"`: "a single node cannot have",
			`replication_group_id = "typo"`:    `the replication group "typo", which does not exist`,
		},
		serverless.name: {
			`user_group_id = "typo"`:                              "which does not exist",
			`security_group_ids = [aws_security_group.other.id]`:  "but the cache would be in vpc-00000000",
			`subnet_ids = ["subnet-0000000a", "subnet-0123456f"]`: `the subnet "subnet-0123456f", which does not exist`,
			serverless.restoring("typo"):                          "which does not exist",
		},
	}
	maps.Copy(wrong[group.name], shared)
	maps.Copy(wrong[cluster.name], shared)

	forEachKind(t, func(s scene) {
		s.tf.Apply(s.config() + otherVPC)
		s.tf.ForceReplacing(s.address)
		for lines, want := range wrong[s.name] {
			if !strings.Contains(lines, "subnet_ids") {
				lines += "\n" + s.replaced
			}
			s.tf.Plan(s.config(lines)+otherVPC, acctest.Fails(want))
		}
		if s.name != serverless.name {
			s.tf.Plan(strings.Replace(s.config(), "m6g.large", "m6g.larg", 1)+otherVPC, acctest.Fails("is not one that AWS offers"),
				acctest.MayWarn("change node_type", "may refuse the resize"))
		}
	})
}

func TestANewIDThatIsTakenDeletesNothing(t *testing.T) {
	forEachKind(t, func(s scene) {
		renamed := strings.Replace(s.config(), `= "app"`, `= "taken"`, 1)
		acctest.New(s.t, s.sim).Apply(renamed)
		s.start()
		s.tf.Plan(renamed, acctest.Fails(`"taken" exists already`))
	})
}

func TestAnIDThatTheSamePlanFreesIsFree(t *testing.T) {
	config := func(names string) string {
		return `locals { names = [` + names + `] }
		resource "aws_elasticache_subnet_group" "each" {
			count      = length(local.names)
			name       = local.names[count.index]
			subnet_ids = ["subnet-0000000a"]
		}`
	}
	with(t, group, nil, func(s scene) {
		s.tf.Apply(config(`"a", "b"`))
		s.tf.Apply(config(`"b", "c"`), acctest.Replaces("aws_elasticache_subnet_group.each[0]", "aws_elasticache_subnet_group.each[1]"))
	})
}

func subnetGroup(name, subnet string) string {
	return fmt.Sprintf("resource \"aws_elasticache_subnet_group\" %q {\nname = %[1]q\nsubnet_ids = [%q]\n}\n", name, subnet)
}

func TestWhatTheSamePlanCreatesCountsAsExisting(t *testing.T) {
	const moved = "subnet_group_name = aws_elasticache_subnet_group.next.name"
	with(t, group, nil, func(s scene) {
		data := s.start()
		s.tf.Plan(s.config(moved)+subnetGroup("next", "subnet-0123456f"), acctest.Fails(`the new subnet group "next", whose create would fail`),
			acctest.Warns("AWS will refuse"))
		s.tf.Plan(s.config(moved, `preferred_cache_cluster_azs = ["us-east-1a"]`)+subnetGroup("next", "subnet-0000000b"),
			acctest.Fails("has subnets only in us-east-1b"))
		s.tf.Apply(s.config(moved, keepsData)+subnetGroup("next", "subnet-0000000b"), acctest.Replaces(s.address))
		s.wantInCache(data)
	})
}

func TestWhatTheSamePlanDeletesDoesNot(t *testing.T) {
	with(t, group, nil, func(s scene) {
		s.tf.Apply(s.config() + subnetGroup("spare", "subnet-0000000b"))
		s.tf.Plan(s.config(`subnet_group_name = "spare"`), acctest.Fails("lan deletes"), acctest.MayReplace(s.address))
	})
}

func TestTheDeleteChecksAgain(t *testing.T) {
	with(t, group, nil, func(s scene) {
		other := acctest.New(s.t, s.sim)
		other.Apply(subnetGroup("spare", "subnet-0000000b"))
		data := s.start()
		saved := s.tf.Plan(s.config(`subnet_group_name = "spare"`), acctest.Replaces(s.address))
		other.Destroy()
		s.tf.ApplySaved(saved, acctest.Fails("which does not exist", "It was not deleted"), acctest.MayReplace(s.address)).WantWrites()
		s.wantInCache(data)
	})
}

func TestACheckThatIsDeniedIsNamedAndPassed(t *testing.T) {
	with(t, group, nil, func(s scene) {
		acctest.New(s.t, s.sim).Apply(subnetGroup("spare", "subnet-0000000b"))
		s.start()
		deny(s.sim, "DescribeCacheSubnetGroups", "DescribeSnapshots")
		s.replace(list(`subnet_group_name = "spare"`, backups), acctest.Warns(`Nothing is known of the subnet group "spare"`))
	})
}

func TestAReplacementNeverFallsBackToADefaultParameterGroup(t *testing.T) {
	with(t, group, nil, func(s scene) {
		s.tf.Apply(s.config("engine_version = \"6.2\"\nparameter_group_name = aws_elasticache_parameter_group.six.name") + otherVPC)
		s.tf.Plan(s.config(`engine_version = "6.2"`, s.replaced)+otherVPC, acctest.Fails("parameter_group_name is left out"))
	})
}

func TestOtherTypesAreCheckedToo(t *testing.T) {
	const config = `
	resource "aws_vpc" "main" { cidr_block = "10.1.0.0/16" }
	resource "aws_subnet" "a" {
		vpc_id            = aws_vpc.main.id
		cidr_block        = "10.1.1.0/24"
		availability_zone = "us-east-1a"
	}
	resource "aws_subnet" "b" {
		vpc_id     = aws_vpc.main.id
		cidr_block = "10.1.2.0/24"
	}
	resource "aws_security_group" "a" { name = "first" }
	resource "aws_vpc_security_group_ingress_rule" "a" {
		security_group_id = aws_security_group.a.id
		ip_protocol       = "-1"
		cidr_ipv4         = "10.0.0.0/8"
	}
	resource "aws_cloudwatch_log_group" "a" { name = "one" }
	resource "aws_cloudwatch_log_group" "b" { name = "two" }
	resource "aws_elasticache_user_group" "a" {
		user_group_id = "team"
		engine        = "redis"
		user_ids      = ["default"]
	}
	resource "aws_elasticache_global_replication_group" "a" {
		global_replication_group_id_suffix = "all"
		primary_replication_group_id       = aws_elasticache_replication_group.app.id
	}
	resource "aws_elasticache_snapshot" "a" {
		name                 = "kept"
		replication_group_id = "app"
		depends_on           = [aws_elasticache_global_replication_group.a]
	}`
	with(t, group, nil, func(s scene) {
		s.tf.Apply(config + "\n" + s.config())
		for want, edits := range map[string][]string{
			"overlaps 10.1.2.0/24":             {`"10.1.1.0/24"`, `"10.1.2.0/25"`},
			"is in no block of":                {`"10.1.1.0/24"`, `"10.2.1.0/24"`},
			"is not a zone of":                 {`"us-east-1a"`, `"us-east-1z"`},
			`name "default" is that of`:        {`"first"`, `"default"`},
			`the security group "sg-01234567"`: {"aws_security_group.a.id", `"sg-01234567"`},
			`"two" exists already`:             {`"one"`, `"two"`},
			`the user "typo"`:                  {`"team"`, `"crew"`, `["default"]`, `["default", "typo"]`},
			`the replication group "typo"`:     {"aws_elasticache_replication_group.app.id", `"typo"`},
			`the replication group "gone"`:     {`"kept"`, `"next"`, `= "app"`, `= "gone"`},
		} {
			s.tf.Plan(strings.NewReplacer(edits...).Replace(config)+"\n"+s.config(), acctest.Fails(want))
		}
	})
}

func TestAPlanThatReplacesNothingMakesNoCheck(t *testing.T) {
	forEachKind(t, func(s scene) {
		if calls := s.tf.Plan(s.config(backups, keepsData)).Calls; len(calls) > 1 {
			s.t.Errorf("the plan of a create made the calls %v", calls)
		}
		s.start(keepsData)
		idle, update := s.tf.Plan(s.config(keepsData)), s.tf.Plan(s.config(backups, keepsData, s.final("last")))
		if len(update.Calls) != len(idle.Calls) {
			s.t.Errorf("the plan of an update made %d calls, and an empty one %d", len(update.Calls), len(idle.Calls))
		}
	})
}
